// The arithmetic operators, over integers, floats and decimals.
import { errors } from '../../messages/en/errors/functions.ts';
import { ansiError, intervalOverflow, overflow, SqlError } from '../errors.ts';
import { literal, type Expr, type FunctionCall } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import type { Semantics } from '../settings.ts';
import { asDecimal, widerType } from '../types/coercion.ts';
import {
  decimalOf,
  DOUBLE,
  INT,
  INTEGRAL_BITS,
  isFloating,
  isIntegral,
  isInterval,
  isNumeric,
  LONG,
  MAX_PRECISION,
  type DataType,
  type DecimalType,
} from '../types/data-type.ts';
import { typeName } from '../types/type-text.ts';
import { outOfRange } from '../values/cast.ts';
import { digitCount, divideRounded, fitsPrecision, formatDecimal, rescale, tenTo } from '../values/decimal.ts';
import * as long from '../values/long.ts';
import type { Long } from '../values/long.ts';
import { family, infix, mismatch, typeList, typesOf, type Declaration, type Run } from './declaration.ts';
import { isTemporal, temporalArithmetic, temporalOperands } from './temporal-arithmetic.ts';

type Mode = 'ansi' | 'legacy' | 'try';

interface Operator {
  symbol: string;
  /** The function that gives NULL where this throws. */
  safeName: string;
  /** Without it, integers are made doubles. */
  integer?(a: Long, b: Long): Long;
  double(a: number, b: number): number;
  /** The precision and scale that hold the exact result. */
  decimalType(a: DecimalType, b: DecimalType): [number, number];
  /** Gives the result without its point, and its scale. `wanted` is the scale of the result's type. */
  decimal(a: Long, aScale: number, b: Long, bScale: number, wanted: number): [Long, number];
  /** The condition that a zero on the right raises. */
  byZero?: string;
}

/** Past 38 digits, Spark gives up places after the point, but keeps six. */
function boundedDecimal(precision: number, scale: number): DecimalType {
  if (precision <= MAX_PRECISION) return decimalOf(precision, scale);
  return decimalOf(MAX_PRECISION, Math.max(MAX_PRECISION - (precision - scale), Math.min(scale, 6)));
}

const wholeDigits = ({ precision, scale }: DecimalType): number => precision - scale;

function atOneScale(combine: (a: Long, b: Long) => Long): Operator['decimal'] {
  return (a, aScale, b, bScale) => {
    const scale = Math.max(aScale, bScale);
    return [combine(rescale(a, aScale, scale), rescale(b, bScale, scale)), scale];
  };
}

const ADD: Operator = {
  symbol: '+',
  safeName: 'try_add',
  integer: long.add,
  double: (a, b) => a + b,
  decimalType: (a, b) => [
    Math.max(wholeDigits(a), wholeDigits(b)) + Math.max(a.scale, b.scale) + 1,
    Math.max(a.scale, b.scale),
  ],
  decimal: atOneScale(long.add),
};

const SUBTRACT: Operator = {
  ...ADD,
  symbol: '-',
  safeName: 'try_subtract',
  integer: long.subtract,
  double: (a, b) => a - b,
  decimal: atOneScale(long.subtract),
};

const MULTIPLY: Operator = {
  symbol: '*',
  safeName: 'try_multiply',
  integer: long.multiply,
  double: (a, b) => a * b,
  decimalType: (a, b) => [a.precision + b.precision + 1, a.scale + b.scale],
  decimal: (a, aScale, b, bScale) => [long.multiply(a, b), aScale + bScale],
};

const DIVIDE: Operator = {
  symbol: '/',
  safeName: 'try_divide',
  byZero: 'DIVIDE_BY_ZERO',
  double: (a, b) => Number(a) / Number(b),
  decimalType(a, b) {
    const scale = Math.max(6, a.scale + b.precision + 1);
    return [wholeDigits(a) + b.scale + scale, scale];
  },
  decimal(a, aScale, b, bScale, wanted) {
    const shift = bScale + wanted - aScale;
    return [divideRounded(rescale(a, 0, Math.max(0, shift)), rescale(b, 0, Math.max(0, -shift))), wanted];
  },
};

const REMAINDER: Operator = {
  symbol: '%',
  safeName: 'try_mod',
  byZero: 'REMAINDER_BY_ZERO',
  integer: long.remainder,
  double: (a, b) => a % b,
  decimalType: (a, b) => [
    Math.min(wholeDigits(a), wholeDigits(b)) + Math.max(a.scale, b.scale),
    Math.max(a.scale, b.scale),
  ],
  decimal: atOneScale(long.remainder),
};

function positiveRemainder(a: Long, b: Long): Long {
  const rest = long.remainder(a, b);
  return rest < 0 ? long.remainder(long.add(rest, b), b) : rest;
}

const POSITIVE_REMAINDER: Operator = {
  ...REMAINDER,
  integer: positiveRemainder,
  double: (a, b) => (a % b < 0 ? ((a % b) + b) % b : a % b),
  decimal: atOneScale(positiveRemainder),
};

const QUOTIENT: Operator = {
  ...DIVIDE,
  symbol: 'div',
  integer: long.quotient,
  decimal: atOneScale(long.quotient),
};

/** An integer literal beside a decimal takes only the digits that it needs. */
const narrowestDecimal = (arg: Expr): DecimalType =>
  arg.kind === 'literal' && isIntegral(arg.type) && arg.type.kind !== 'byte' && arg.value !== null
    ? decimalOf(digitCount(arg.value as Long), 0)
    : asDecimal(arg.type);

function operandTypes(operator: Operator, args: Expr[], { ansi }: Semantics): DataType[] {
  const types = typesOf(args);
  if (types.some(isTemporal)) return temporalOperands(operator.symbol, types);
  const [a, b] = types.map((type) => (!ansi && type.kind === 'string' ? DOUBLE : type));
  const common = widerType(a, b, ansi);
  if (common?.kind === 'decimal' && types.some(({ kind }) => kind === 'void'))
    return [operator === DIVIDE && a.kind === 'void' ? DOUBLE : common];
  if (common?.kind === 'decimal') return args.map(narrowestDecimal);
  if (operator === QUOTIENT && common && isFloating(common))
    throw mismatch('BINARY_OP_WRONG_TYPE', errors.divOperands(typeList(types)));
  const isReadAsInteger = ansi && types.some(({ kind }) => kind === 'string');
  if (common && isNumeric(common))
    return [operator === QUOTIENT ? LONG : operator.integer || isReadAsInteger ? common : DOUBLE];
  if (common?.kind === 'void') return [DOUBLE];
  const hint =
    common?.kind === 'string' ? ' To join strings, use concat; to add them as numbers, cast them first.' : '';
  throw mismatch(
    common ? 'BINARY_OP_WRONG_TYPE' : 'BINARY_OP_DIFF_TYPES',
    errors.numberOperands(operator.symbol, typeList(types), hint),
  );
}

const smallOverflow = (type: DataType, safeName: string): SqlError =>
  ansiError('ArithmeticException', 'BINARY_ARITHMETIC_OVERFLOW', `${typeName(type)} overflow.`, safeName);

/** Checks that an exact integer fits its type. */
export function integerFit(type: DataType, mode: Mode, safeName?: string): (value: Long) => Long | null {
  const bits = INTEGRAL_BITS[type.kind] ?? (type.kind === 'yearMonth' ? 32 : 64);
  const limit = 2 ** (bits - 1);
  return (value) => {
    if (value < limit && value >= -limit) return value;
    if (mode !== 'try' && isInterval(type)) throw intervalOverflow();
    if (mode === 'ansi')
      throw bits < 32 && safeName ? smallOverflow(type, safeName) : overflow(typeName(type), safeName);
    return mode === 'try' ? null : long.wrapToBits(value, bits);
  };
}

export function decimalFit(type: DecimalType, mode: Mode): (value: Long, scale: number) => Long | null {
  return (value, scale) => {
    const result = rescale(value, scale, type.scale);
    if (fitsPrecision(result, type.precision)) return result;
    if (mode === 'ansi') throw outOfRange(formatDecimal(value, scale), type);
    return null;
  };
}

function unguarded(operator: Operator, { args, type }: FunctionCall, mode: Mode): Run {
  const { integer, double, decimal } = operator;
  const [left, right] = typesOf(args);
  if (left.kind === 'decimal' && right.kind === 'decimal') {
    if (type.kind !== 'decimal')
      return (a: Long, b: Long) => long.wrapToBits(decimal(a, left.scale, b, right.scale, 0)[0], 64);
    const fit = decimalFit(type, mode);
    return (a: Long, b: Long) => fit(...decimal(a, left.scale, b, right.scale, type.scale));
  }
  if (integer && (isIntegral(type) || isInterval(type))) {
    const fit = integerFit(type, mode, operator.safeName);
    return (a: Long, b: Long) => fit(integer(a, b));
  }
  return type.kind === 'float' ? (a: number, b: number) => Math.fround(double(a, b)) : double;
}

function implement(operator: Operator, call: FunctionCall, mode: Mode): Run {
  const run = unguarded(operator, call, mode);
  const { byZero, safeName } = operator;
  if (!byZero) return run;
  return (a: never, b: never) => {
    if (b !== 0) return run(a, b);
    if (mode === 'ansi') throw ansiError('ArithmeticException', byZero, 'Division by zero.', safeName);
    return null;
  };
}

/** The size below which a number is a value of the type, and exact. */
function exactBelow(type: DataType): number | undefined {
  if (type.kind === 'decimal') return Math.min(Number(tenTo(type.precision)), 2 ** 53);
  return type.kind === 'long' ? 2 ** 53 : type.kind === 'integer' ? 2 ** 31 : undefined;
}

/** The operands at the scales that give the result's, unless the result must be rounded. */
function scaledOperands(symbol: string, codes: string[], { type, args }: FunctionCall): string[] | undefined {
  if (type.kind !== 'decimal') return codes;
  const [a, b] = args.map((arg) => (arg.type as DecimalType).scale);
  if (symbol === '*') return a + b === type.scale ? codes : undefined;
  if ((symbol !== '+' && symbol !== '-') || Math.max(a, b) !== type.scale || Math.abs(a - b) > 15) return undefined;
  // A multiple of ten is exact up to 2⁵⁴, and past that the sum is too large anyway.
  return [a, b].map((scale, at) => (scale === type.scale ? codes[at] : `${codes[at]} * 1e${type.scale - scale}`));
}

const isNumberLiteral = (arg: Expr): boolean => arg.kind === 'literal' && typeof arg.value === 'number';

/** Writes out the usual case, and leaves zero divisors, rounding, overflow and bigints to the prepared function. */
function inline(operator: Operator): Declaration['emit'] {
  const { symbol, byZero } = operator;
  if (operator === POSITIVE_REMAINDER || operator === QUOTIENT) return undefined;
  return (codes, called, temporary, prepared) => {
    const { type, args } = called;
    const [limit, operands] = [exactBelow(type), scaledOperands(symbol, codes, called)];
    if (!operands) return undefined;
    const [a, b] = operands;
    const plain = `${a} ${symbol} ${b}`;
    if (type.kind === 'double' && args[0].type.kind === 'double')
      return byZero ? `(${b} !== 0 ? ${plain} : ${prepared()})` : `(${plain})`;
    if (!limit) return undefined;
    const mayBeBig = codes.filter((_, at) => type.kind !== 'integer' && !isNumberLiteral(args[at]));
    const tests = mayBeBig.map((code) => `typeof ${code} === 'number'`);
    const result = temporary();
    // Dividing is quicker than `%` on doubles, and adding zero turns -0 into 0.
    const value = byZero ? `${a} - Math.trunc(${a} / ${b}) * ${b}` : symbol === '*' ? `${plain} + 0` : plain;
    if (byZero) tests.push(`Math.abs(${a}) < 2 ** 52`);
    tests.push(`Math.abs(${result} = ${value}) < ${limit}`);
    return `(${tests.join(' && ')} ? ${result} : ${prepared()})`;
  };
}

const areNumbers = (args: Expr[]): boolean => typesOf(args).every(isNumeric);

function declare(operator: Operator, help: string, more: Partial<Declaration> = {}, isSafe = false): Declaration {
  return {
    help,
    signature: 'left, right',
    takes: (args, semantics) => (isSafe && !areNumbers(args) ? ['any'] : operandTypes(operator, args, semantics)),
    rewrite(args) {
      if (!isSafe) return temporalArithmetic(operator.symbol, args);
      return areNumbers(args) ? undefined : call('or null', call(operator.symbol, ...args));
    },
    returns: ([{ type: a }, { type: b }]) =>
      a.kind === 'decimal' && b.kind === 'decimal'
        ? boundedDecimal(...operator.decimalType(a, b))
        : operator === DIVIDE
          ? DOUBLE
          : a,
    nullable: (args, { ansi }) =>
      isSafe || Boolean(operator.byZero) || args.some((arg) => arg.nullable || (!ansi && arg.type.kind === 'decimal')),
    prepare: (call) => implement(operator, call, isSafe ? 'try' : call.ansi ? 'ansi' : 'legacy'),
    emit: inline(operator),
    ...more,
  };
}

const symbolic = (operator: Operator, help: string): Declaration =>
  declare(operator, help, { sqlOnly: true, text: infix(operator.symbol) });

function signChange(help: string, change: (value: Long) => Long): Declaration {
  return {
    help,
    signature: 'col',
    takes: ([{ type }]) => [isInterval(type) ? type : 'numeric'],
    prepare({ type, ansi }) {
      if (type.kind === 'decimal') return (value: Long) => value && change(value);
      if (!isIntegral(type) && !isInterval(type)) return change;
      const fit = integerFit(type, ansi ? 'ansi' : 'legacy');
      return (value: Long) => (value === 0 ? 0 : fit(change(value)));
    },
  };
}

export const ARITHMETIC = family({
  'or null': {
    help: 'The value, or NULL if computing it fails.',
    signature: 'col',
    sqlOnly: true,
    nullable: true,
    acceptsNull: true,
    emit: ([value]) => `(() => { try { return ${value}; } catch { return null; } })()`,
  },
  '+': symbolic(ADD, 'The sum of two numbers, or a date or time moved forwards.'),
  '-': symbolic(SUBTRACT, 'The difference of two numbers, dates or times.'),
  '*': symbolic(MULTIPLY, 'The product of two numbers.'),
  '/': symbolic(DIVIDE, 'Divides, giving a double or a decimal.'),
  '%': symbolic(REMAINDER, 'The remainder, with the sign of the dividend.'),
  mod: declare(REMAINDER, 'The remainder, with the sign of the dividend.', { sqlOnly: true }),
  pmod: declare(POSITIVE_REMAINDER, 'The remainder, made positive.', { signature: 'dividend, divisor' }),
  div: declare(QUOTIENT, 'Divides and drops the fraction.', { sqlOnly: true, returns: LONG, text: infix('div') }),
  try_add: declare(ADD, 'Adds, giving NULL on overflow.', {}, true),
  try_subtract: declare(SUBTRACT, 'Subtracts, giving NULL on overflow.', {}, true),
  try_multiply: declare(MULTIPLY, 'Multiplies, giving NULL on overflow.', {}, true),
  try_divide: declare(DIVIDE, 'Divides, giving NULL for a divisor of zero.', {}, true),
  try_mod: declare(REMAINDER, 'The remainder, or NULL for a divisor of zero.', {}, true),
  negative: { ...signChange('The number with its sign changed.', (value) => -value), aliases: 'negate' },
  'unary -': {
    help: 'Changes the sign.',
    signature: 'col',
    sqlOnly: true,
    text: ([a]) => `(- ${a})`,
    rewrite: ([a]) => call('negative', a),
  },
  positive: { ...signChange('The number itself.', (value) => value), text: ([a]) => `(+ ${a})` },
  abs: signChange('The absolute value.', (value) =>
    typeof value === 'number' ? Math.abs(value) : value < 0n ? -value : value,
  ),
  zeroifnull: {
    help: 'The value, or 0 for NULL.',
    signature: 'col',
    rewrite: ([a]) => call('coalesce', a, literal(0, INT)),
  },
});
