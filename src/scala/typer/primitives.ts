// Arithmetic as the JVM does it. An Int is a number, a Long a number or a bigint, and a Char a string of one.
import { weakLub } from './relations.ts';
import { isFractional, isNumeric, isPrimitive, primitiveIn, standard } from './standard.ts';
import { arithmetic, template, type Expr } from './typed.ts';
import { nameOf, type Type } from './types.ts';

const FROM_INT: Record<string, string> = {
  Byte: '($0 << 24 >> 24)',
  Short: '($0 << 16 >> 16)',
  Char: 'String.fromCharCode($0)',
  Float: 'Math.fround($0)',
};
const FROM_LONG: Record<string, string> = {
  Int: '#longToInt($0)',
  Double: 'Number($0)',
  Float: 'Math.fround(Number($0))',
};
const FROM_FRACTION: Record<string, string> = {
  Int: '#doubleToInt($0)',
  Long: '#doubleToLong($0)',
  Float: 'Math.fround($0)',
  Double: '$0',
};

export function convert(value: Expr, type: Type): Expr {
  const [from, to] = [nameOf(value.type), nameOf(type)];
  if (from === to) return value;
  const step = (code: string, result = type): Expr => arithmetic(code, result, value.at, value);
  if (from === 'Char') return convert(step('$0.charCodeAt(0)', standard('Int')), type);
  const conversions = from === 'Long' ? FROM_LONG : isFractional(value.type) ? FROM_FRACTION : undefined;
  if (!conversions) return step(FROM_INT[to] ?? '$0');
  return conversions[to] ? step(conversions[to]) : convert(convert(value, standard('Int')), type);
}

const INT_OPERATORS: Record<string, string> = {
  '+': '($0 + $1 | 0)',
  '-': '($0 - $1 | 0)',
  '*': 'Math.imul($0, $1)',
  '/': '#divideInts($0, $1)',
  '%': '#intRemainder($0, $1)',
  '&': '($0 & $1)',
  '|': '($0 | $1)',
  '^': '($0 ^ $1)',
  '<<': '($0 << $1)',
  '>>': '($0 >> $1)',
  '>>>': '($0 >>> $1 | 0)',
};
const LONG_OPERATORS: Record<string, string> = {
  '+': '#addLongs($0, $1)',
  '-': '#subtractLongs($0, $1)',
  '*': '#multiplyLongs($0, $1)',
  '/': '#divideLongs($0, $1)',
  '%': '#longRemainder($0, $1)',
  '&': '#wrapLong(BigInt($0) & BigInt($1))',
  '|': '#wrapLong(BigInt($0) | BigInt($1))',
  '^': '#wrapLong(BigInt($0) ^ BigInt($1))',
  '<<': '#wrapLong(BigInt($0) << BigInt($1 & 63))',
  '>>': '#wrapLong(BigInt($0) >> BigInt($1 & 63))',
  '>>>': '#wrapLong(BigInt.asUintN(64, BigInt($0)) >> BigInt($1 & 63))',
};
/** Written in place, the division is compiled for its divisor and for the size of the numbers that come there. */
const LONG_BY_CONSTANT = "(typeof ($held = $0) === 'number' ? $held % $1 + 0 : #longRemainder($held, $1))";
const isSmallDivisor = (expr: Expr): boolean =>
  expr.kind === 'literal' && Number(expr.value) > 0 && Number.isSafeInteger(Number(expr.value));

const COMPARISONS: Record<string, string> = { '<': '<', '<=': '<=', '>': '>', '>=': '>=', '==': '===', '!=': '!==' };

export const isNumericOperator = (name: string): boolean =>
  Object.hasOwn(INT_OPERATORS, name) || Object.hasOwn(COMPARISONS, name);

/** Undefined if the operands' types do not have the operator. */
export function numericOperation(left: Expr, operator: string, right: Expr, at: number): Expr | undefined {
  if (!isNumeric(left.type) || !isNumeric(right.type)) return undefined;
  const int = standard('Int');
  const isShift = /^(<<|>>)/.test(operator);
  const type = weakLub([int, left.type, isShift ? int : right.type]);
  const operands = [convert(left, type), convert(right, isShift ? int : type)];
  if (operator in COMPARISONS)
    return arithmetic(`($0 ${COMPARISONS[operator]} $1)`, standard('Boolean'), at, ...operands);
  if (operator === '%' && nameOf(type) === 'Long' && isSmallDivisor(right))
    return arithmetic(LONG_BY_CONSTANT, type, at, ...operands);
  if (!isFractional(type) && !isFractional(right.type))
    return arithmetic((nameOf(type) === 'Int' ? INT_OPERATORS : LONG_OPERATORS)[operator], type, at, ...operands);
  if (!'+-*/%'.includes(operator)) return undefined;
  return arithmetic(`${nameOf(type) === 'Float' ? 'Math.fround' : ''}($0 ${operator} $1)`, type, at, ...operands);
}

/** `-x`, `~x`, `x.toInt` and their like. */
export function numericMember(value: Expr, name: string, at: number): Expr | undefined {
  if (!isNumeric(value.type)) return undefined;
  const [, target] = /^to(Byte|Short|Char|Int|Long|Float|Double)$/.exec(name) ?? [];
  if (target) return convert(value, standard(target));
  const int = (constant: number): Expr => ({ kind: 'literal', at, type: standard('Int'), value: constant });
  if (name === 'unary_+') return convert(value, weakLub([standard('Int'), value.type]));
  if (name === 'unary_~') return numericOperation(value, '^', int(-1), at);
  if (name !== 'unary_-') return undefined;
  return isFractional(value.type)
    ? arithmetic('(- $0)', value.type, at, value)
    : numericOperation(int(0), '-', value, at);
}

export function equality(left: Expr, right: Expr, at: number): Expr {
  const isPlain = ({ type }: Expr): boolean => ['String', 'Boolean', 'Null'].includes(nameOf(type));
  const isIdentity = (isPlain(left) && isPlain(right)) || nameOf(right.type) === 'Null';
  const code = isIdentity ? '($0 === $1)' : '#equal($0, $1)';
  return numericOperation(left, '==', right, at) ?? template(code, standard('Boolean'), at, left, right);
}

const markOf = (type: Type): string => nameOf(primitiveIn(type) ?? type);
export const isMarkedAsAny = (type: Type): boolean => ['Long', 'Char', 'Short', 'Byte'].includes(markOf(type));

/** An Int, a Long and a Char look alike to JavaScript, so where the static type is lost the value is marked. */
export function markedAsAny(value: Expr, type: Type): Expr {
  return isMarkedAsAny(value.type) ? template(`#mark('${markOf(value.type)}', $0)`, type, value.at, value) : value;
}

export function asText(value: Expr): Expr {
  const isPlain =
    (isPrimitive(value.type) && !isFractional(value.type) && nameOf(value.type) !== 'Unit') ||
    nameOf(value.type) === 'String';
  return isPlain ? value : template('#show($0)', standard('String'), value.at, value);
}
