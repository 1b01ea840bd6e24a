// Comparisons and three-valued logic.
import { errors } from '../../messages/en/errors/functions.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { call, convert } from '../expressions/syntax.ts';
import type { Semantics } from '../settings.ts';
import { comparisonType } from '../types/coercion.ts';
import {
  BOOLEAN,
  containsType,
  DOUBLE,
  isFloating,
  isIntegral,
  isNumeric,
  LONG,
  type ArrayType,
  type DataType,
  type DecimalType,
} from '../types/data-type.ts';
import { comparatorOf, comparesNatively, isPrimitive, keyMakerOf, sortableText } from '../values/compare.ts';
import { rescale } from '../values/decimal.ts';
import { fitsBits } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { constant, family, infix, mismatch, typeList, typesOf, unify, type Declaration } from './declaration.ts';

export function checkOrderable(type: DataType): DataType {
  if (!containsType(type, ({ kind }) => kind === 'map' || kind === 'variant')) return type;
  throw mismatch('INVALID_ORDERING_TYPE', errors.notComparable(typeList([type])));
}

function comparable(args: Expr[], { ansi }: Semantics): DataType[] {
  const type = comparisonType(args[0].type, args[1].type, ansi);
  if (type) return [checkOrderable(type)];
  throw mismatch(
    'BINARY_OP_DIFF_TYPES',
    `The left and right operands have incompatible types (${typeList(typesOf(args))}).`,
  );
}

/** When a comparison holds although JavaScript's does not: NaN equals itself, and is the largest number. */
const WITH_NAN: Record<string, (a: string, b: string) => string> = {
  '=': (a, b) => `(${a} !== ${a} && ${b} !== ${b})`,
  '<': (a, b) => `(${b} !== ${b} && ${a} === ${a})`,
  '>': (a, b) => WITH_NAN['<'](b, a),
  '<=': (_, b) => `${b} !== ${b}`,
  '>=': (a) => `${a} !== ${a}`,
};

/** Beside such a constant, JavaScript orders any string as SQL does. */
const isPlainText = (arg: Expr): boolean => arg.kind === 'literal' && sortableText(String(arg.value)) === arg.value;

function comparison(symbol: string, operator: string, holds: (order: number) => boolean): Declaration {
  return {
    help: `Whether left ${symbol} right.`,
    signature: 'left, right',
    sqlOnly: true,
    takes: comparable,
    returns: BOOLEAN,
    text: infix(symbol),
    emit([a, b], { args }) {
      const [{ type }] = args;
      if (!isPrimitive(type) || (type.kind === 'string' && symbol !== '=' && !args.some(isPlainText))) return undefined;
      return `(${a} ${operator} ${b}${isFloating(type) ? ` || ${WITH_NAN[symbol](a, b)}` : ''})`;
    },
    prepare({ args }) {
      const compare = comparatorOf(args[0].type);
      return (a: Value, b: Value) => holds(compare(a, b));
    },
  };
}

/** `decisive` is the value of one side that settles the result, whatever the other is. */
function connective(word: string, decisive: boolean): Declaration {
  return {
    help: `Logical ${word}, where NULL means unknown.`,
    signature: 'left, right',
    sqlOnly: true,
    takes: [BOOLEAN],
    acceptsNull: true,
    text: infix(word),
    emit([a, b], _call, temporary) {
      const [left, right] = [temporary(), temporary()];
      const settled = `(${left} = ${a}) === ${decisive} || (${right} = ${b}) === ${decisive}`;
      return `(${settled} ? ${decisive} : ${left} === null ? null : ${right})`;
    },
  };
}

const TEST = { signature: 'col', returns: BOOLEAN, nullable: false, acceptsNull: true };
const NULL_SAFE_EQUAL: Declaration = {
  ...comparison('=', '===', (order) => order === 0),
  help: 'Whether two values are equal, NULL being equal to NULL.',
  nullable: false,
  acceptsNull: true,
  emit: ([a, b], { args }) => (comparesNatively(args[0].type) ? `(${a} === ${b})` : undefined),
};

/** Outside ANSI mode, a boolean equals the number 1 or 0. */
function equality(name: string, declaration: Declaration): Declaration {
  const numberBeside = (args: Expr[], { ansi }: Semantics): DataType | undefined =>
    ansi || !args.some(({ type }) => type.kind === 'boolean') ? undefined : typesOf(args).find(isNumeric);
  return {
    ...declaration,
    takes: (args, semantics) => (numberBeside(args, semantics) ? ['any'] : comparable(args, semantics)),
    rewrite(args, semantics) {
      const type = numberBeside(args, semantics);
      return type && call(name, ...args.map((arg) => convert(arg, type)));
    },
  };
}

/** An integer is compared with a decimal constant by rounding that, up or down, so that it need not become a decimal. */
function inequality(symbol: string, holds: (order: number) => boolean): Declaration {
  const rounded = (args: Expr[]): Expr[] | undefined => {
    const at = args.findIndex((arg) => arg.kind === 'literal' && arg.type.kind === 'decimal' && arg.value !== null);
    if (at < 0 || !isIntegral(args[1 - at].type)) return undefined;
    const roundsDown = (symbol === '>' || symbol === '<=') === (at === 1);
    const whole = rescale(
      constant(args[at]),
      (args[at].type as DecimalType).scale,
      0,
      roundsDown ? 'floor' : 'ceiling',
    );
    return fitsBits(whole, 64) ? args.with(at, literal(whole, LONG)) : undefined;
  };
  return {
    ...comparison(symbol, symbol, holds),
    takes: (args, semantics) => (rounded(args) ? ['any'] : comparable(args, semantics)),
    rewrite(args) {
      const integers = rounded(args);
      return integers && { ...call(symbol, ...integers), namesColumn: true };
    },
  };
}

export const PREDICATES = family({
  '=': equality(
    '=',
    comparison('=', '===', (order) => order === 0),
  ),
  '<': inequality('<', (order) => order < 0),
  '<=': inequality('<=', (order) => order <= 0),
  '>': inequality('>', (order) => order > 0),
  '>=': inequality('>=', (order) => order >= 0),
  '<=>': equality('<=>', { ...NULL_SAFE_EQUAL, text: infix('<=>') }),
  equal_null: { help: NULL_SAFE_EQUAL.help, signature: 'col1, col2', rewrite: (args) => call('<=>', ...args) },
  and: connective('AND', false),
  or: connective('OR', true),
  not: {
    help: 'Logical NOT.',
    signature: 'col',
    sqlOnly: true,
    takes: [BOOLEAN],
    text: ([a]) => `(NOT ${a})`,
    emit: ([a]) => `!${a}`,
  },
  isnull: {
    ...TEST,
    help: 'Whether the value is NULL.',
    text: ([a]) => `(${a} IS NULL)`,
    emit: ([a]) => `(${a} === null)`,
  },
  isnotnull: {
    ...TEST,
    help: 'Whether the value is not NULL.',
    text: ([a]) => `(${a} IS NOT NULL)`,
    emit: ([a]) => `(${a} !== null)`,
  },
  isnan: { ...TEST, help: 'Whether the value is NaN.', takes: [DOUBLE], run: Number.isNaN },
  between: {
    help: 'Whether a value lies between two others, both included.',
    signature: 'col, lower, upper',
    sqlOnly: true,
    rewrite: ([value, lower, upper]) => call('and', call('>=', value, lower), call('<=', value, upper)),
  },
  in: {
    help: 'Whether a value is in a list.',
    signature: 'col, ...values',
    sqlOnly: true,
    takes: (args, semantics) => [checkOrderable(unify(typesOf(args), semantics))],
    returns: BOOLEAN,
    acceptsNull: true,
    text: ([value, ...list]) => `(${value} IN (${list.join(', ')}))`,
    // A constant list becomes one array, so that its length costs nothing for each row.
    rewrite: ([value, ...list]) =>
      list.every(({ kind }) => kind === 'literal') ? call('in_set', value, call('array', ...list)) : undefined,
    // The list is evaluated only as far as the first match.
    emit([value, ...list], { args: [{ type }] }, temporary) {
      if (!comparesNatively(type)) return undefined;
      const [sought, item, otherwise] = [temporary(), temporary(), temporary()];
      const tests = list.map(
        (each) => `((${item} = ${each}) === null && (${otherwise} = null), ${item} === ${sought})`,
      );
      return `((${sought} = ${value}) === null ? null : (${otherwise} = false, ${tests.join(' || ')} || ${otherwise}))`;
    },
    prepare({ args }) {
      const compare = comparatorOf(args[0].type);
      return (value: Value, ...list: Value[]) =>
        value === null ? null : list.some((each) => compare(value, each) === 0) || (list.includes(null) ? null : false);
    },
  },
  in_set: {
    help: 'Whether a value is in a constant array.',
    signature: 'col, values',
    sqlOnly: true,
    returns: BOOLEAN,
    nullable: ([value, list]) => value.nullable || (list.type as ArrayType).containsNull,
    acceptsNull: true,
    text: ([value, list]) => `${value} IN ${list.replace(/^array/i, '')}`,
    prepare({ args }) {
      const keyOf = keyMakerOf(args[0].type);
      let keys: Set<unknown> | undefined;
      return (value: Value, list: Value[]) => {
        keys ??= new Set(list.map(keyOf));
        if (value === null) return keys.size === 0 ? false : null;
        return keys.has(keyOf(value)) || (keys.has(null) ? null : false);
      };
    },
  },
});
