// The members and names that no declaration can describe, since what they do depends on the types at the call.
import { ScalaError } from '../scala-error.ts';
import * as make from '../syntax/build.ts';
import type { Interpolation, Term } from '../syntax/tree.ts';
import type { Call } from './application.ts';
import { conversionTo, unboxed } from './implicits.ts';
import { classOf, membersOf, seenFrom } from './members.ts';
import {
  asText,
  convert,
  equality,
  isMarkedAsAny,
  isNumericOperator,
  markedAsAny,
  numericMember,
  numericOperation,
} from './primitives.ts';
import { conforms, mismatch } from './relations.ts';
import type { Scope } from './scope.ts';
import { isFractional, isNumeric, isPrimitive, isTop, standard, zeroOf } from './standard.ts';
import { local, type TermSymbol } from './symbols.ts';
import { quoted, template, readOf, type Expr } from './typed.ts';
import { mapType, nameOf, typeText, UNKNOWN, type Type } from './types.ts';

/** What a value that has no mark could also be taken for. */
export const LOOKALIKES: Record<string, string | undefined> = {
  Long: 'Int',
  Short: 'Int',
  Byte: 'Int',
  Char: 'String',
};

/** If `isStrict`, a small number with no mark is an Int and nothing else, and a string of one character a String. */
export function isInstance(given: Expr, tested: Type, isStrict = false): Expr {
  const value = markedAsAny(given, standard('Any'));
  if (isStrict && LOOKALIKES[nameOf(tested)])
    return template(`#isSurely($0, '${nameOf(tested)}')`, standard('Boolean'), value.at, value);
  return { kind: 'isInstance', at: value.at, type: standard('Boolean'), value, tested };
}

/** A value that is known to have the type. */
export const narrowed = (value: Expr, type: Type): Expr =>
  template(
    (isMarkedAsAny(type) || nameOf(type) === 'Int') && !isNumeric(value.type) ? '#unmark($0)' : '$0',
    type,
    value.at,
    value,
  );

function cast(value: Expr, type: Type): Expr {
  const { at } = value;
  if (isNumeric(value.type) && isNumeric(type)) return convert(value, type);
  if (isTop(type)) return template('$0', type, at, markedAsAny(value, type));
  if (type.kind !== 'class') return template('#unmark($0)', type, at, value);
  if (conforms(value.type, type) && value.type.kind !== 'unknown') return template('$0', type, at, value);
  const param = local('value', UNKNOWN);
  const test: Expr = { kind: 'lambda', at, type: UNKNOWN, params: [param], body: isInstance(readOf(param, at), type) };
  return template(`#cast($0, $1, ${quoted(type.symbol.name)}, ${zeroOf(type)})`, type, at, value, test);
}

const concatenation = (parts: Expr[], at: number): Expr =>
  template(`(""${parts.map((_, index) => ` + $${index}`).join('')})`, standard('String'), at, ...parts.map(asText));

function operation(left: Expr, name: string, tree: Term, { scope, at }: Call): Expr | undefined {
  const boolean = standard('Boolean');
  if (name === '==' || name === '!=') {
    const right = scope.infer(tree);
    const isMixed = isPrimitive(left.type) !== isPrimitive(right.type);
    const [a, b] = [left, right].map((side) => (isMixed ? markedAsAny(side, standard('Any')) : side));
    return template(name === '==' ? '$0' : '(!$0)', boolean, at, equality(a, b, at));
  }
  if (nameOf(left.type) === 'Boolean' && (name === '&&' || name === '||'))
    return template(`($0 ${name} $1)`, boolean, at, left, scope.check(tree, boolean));
  if (name === '+' && nameOf(left.type) === 'String') return concatenation([left, scope.infer(tree)], at);
  if (isNumeric(left.type) && isNumericOperator(name)) {
    const right = unboxed(scope.infer(tree), scope);
    if (name === '+' && nameOf(right.type) === 'String') return concatenation([left, right], at);
    const number = isNumeric(right.type) ? right : conversionTo(right, left.type, scope);
    const result = number && numericOperation(left, name, number, at);
    if (result) return result;
    // As in `2 * BigInt(3)`.
    const lifted = nameOf(right.type).startsWith('scala.math.Big') && conversionTo(left, right.type, scope);
    if (!lifted)
      throw new ScalaError(`${name} cannot be applied to ${typeText(left.type)} and ${typeText(right.type)}`, at);
    const [symbol] = membersOf(right.type, name);
    return { kind: 'use', at, type: symbol.type(), symbol, receiver: lifted, args: [right] };
  }
  const own = name === '+' ? membersOf(left.type, name) : undefined;
  const isText = tree.kind === 'interpolation' || (tree.kind === 'literal' && tree.type === 'String');
  if (!own || (own.length > 0 && !isText)) return undefined;
  // Anything can be joined to a string, unless a `+` of its own takes one.
  const right = scope.infer(tree);
  const takesIt = (member: TermSymbol): boolean => {
    const type = mapType(seenFrom(left.type, member, member.paramLists()[0][0].type()), () => UNKNOWN);
    return conforms(right.type, type) || conversionTo(right, type, scope) !== undefined;
  };
  return nameOf(right.type) === 'String' && !own.some(takesIt) ? concatenation([left, right], at) : undefined;
}

/** Gives the expression, and the lists of arguments that are left over. */
export function builtInMember(receiver: Expr, name: string, call: Call): [Expr, Term[][]] | undefined {
  const {
    at,
    lists,
    typeArgs: [type],
  } = call;
  if (type && name === 'asInstanceOf') return [cast(receiver, type), lists];
  if (type && name === 'isInstanceOf') return [isInstance(receiver, type, true), lists];
  const [args, ...rest] = lists;
  if (name === 'getClass' && isPrimitive(receiver.type))
    return [template(`#classNamed('${nameOf(receiver.type).toLowerCase()}')`, standard('Class', UNKNOWN), at), rest];
  const unary = args?.length ? undefined : numericMember(receiver, name, at);
  const operand: Term | undefined = args && args.length > 1 ? { kind: 'tuple', at, items: args } : args?.[0];
  const result = unary ?? (operand && operation(receiver, name, operand, call));
  return result && [result, rest];
}

export function builtInName(name: string, { at, typeArgs: [type] }: Call): Expr | undefined {
  if (name === 'initial value') return template(zeroOf(type), type, at);
  if (name !== 'classOf' || !type) return undefined;
  return template(`#classNamed(${quoted(classOf(type)?.symbol.fullName ?? '')})`, standard('Class', type), at);
}

const SPECIFIER = /^%[-#+ 0,(]*\d*(?:\.\d+)?([a-mo-zA-Z])/;

function formatted({ parts, args, at }: Interpolation, scope: Scope): Expr {
  const values = args.map((arg, index) => {
    const value = scope.infer(arg);
    const letter = SPECIFIER.exec(parts[index + 1])?.[1].toLowerCase() ?? 's';
    if ('feg'.includes(letter) && isNumeric(value.type)) return convert(value, standard('Double'));
    const isWrong = 'dxofeg'.includes(letter) && (isFractional(value.type) || nameOf(value.type) === 'String');
    if (isWrong)
      throw new ScalaError(mismatch(value.type, standard('dxo'.includes(letter) ? 'Int' : 'Double')), arg.at);
    return markedAsAny(value, standard('Any'));
  });
  const format = parts.map((part, index) => (index === 0 || SPECIFIER.test(part) ? part : `%s${part}`)).join('');
  return template(
    `#format(${quoted(format)}, [${values.map((_, index) => `$${index}`)}])`,
    standard('String'),
    at,
    ...values,
  );
}

export function typeInterpolation(tree: Interpolation, scope: Scope): Expr {
  const { prefix, parts, args, at } = tree;
  if (prefix === 'f') return formatted(tree, scope);
  const texts = parts.map((part) => make.text(part, at));
  if (prefix !== 's' && prefix !== 'raw')
    return scope.infer(
      make.apply(make.select(make.apply(make.rootName('StringContext', at), ...texts), prefix), ...args),
    );
  const pieces = texts.flatMap((text, index) => [...(text.value ? [text] : []), ...args.slice(index, index + 1)]);
  return concatenation(
    pieces.map((piece) => scope.infer(piece)),
    at,
  );
}
