import { isFresh } from '../syntax/build.ts';
import type { ClassSymbol, TypeParamSymbol } from './symbols.ts';

export interface ClassType {
  kind: 'class';
  symbol: ClassSymbol;
  args: Type[];
}

/** A type argument that is being inferred, with what is known of it so far. */
export interface Variable {
  kind: 'variable';
  param: TypeParamSymbol;
  /** The types of arguments that stand for it directly, which may widen from Int to Double. */
  weak: Type[];
  lower: Type[];
  upper: Type[];
  solution?: Type;
}

/** `unknown` is the `_` of `RDD[_]`, and the part of an expected type that is still open. It fits everything. */
export type Type = ClassType | Variable | { kind: 'param'; symbol: TypeParamSymbol } | { kind: 'unknown' };

export const UNKNOWN: Type = { kind: 'unknown' };

export const classType = (symbol: ClassSymbol, ...args: Type[]): ClassType => ({ kind: 'class', symbol, args });
export const paramType = (symbol: TypeParamSymbol): Type => ({ kind: 'param', symbol });
/** The type of `this` inside a class. */
export const ownType = (symbol: ClassSymbol): ClassType => classType(symbol, ...symbol.typeParams.map(paramType));

/** `Int` for `scala.Int`, and the full name of any class that a program cannot name without an import. */
export const nameOf = (type: Type): string =>
  type.kind === 'class' && type.symbol.origin
    ? type.symbol.fullName.replace(/^(scala\.|java\.lang\.(?!(Long|Double|Float|Boolean)$))(?=[^.]+$)/, '')
    : '';

export const isTuple = (type: Type): type is ClassType => /^Tuple\d/.test(nameOf(type));
export const isFunction = (type: Type): type is ClassType => /^Function\d/.test(nameOf(type));
export const argumentsOf = (type: Type | undefined): Type[] => (type?.kind === 'class' ? type.args : []);

export function mapType(type: Type, replace: (leaf: Type) => Type): Type {
  if (type.kind !== 'class') return replace(type);
  return type.args.length === 0 ? type : classType(type.symbol, ...type.args.map((arg) => mapType(arg, replace)));
}

export const leavesOf = (type: Type): Type[] => (type.kind === 'class' ? type.args.flatMap(leavesOf) : [type]);
export const isKnown = (type: Type): boolean => leavesOf(type).every(({ kind }) => kind === 'param');

export function substitute(type: Type, params: readonly TypeParamSymbol[], args: readonly Type[]): Type {
  if (params.length === 0) return type;
  return mapType(type, (leaf) => (leaf.kind === 'param' ? (args[params.indexOf(leaf.symbol)] ?? leaf) : leaf));
}

/** `type` as an instance of one of its ancestors: a `List[Int]` is an `Iterable[Int]`. */
export function baseType(type: Type, ancestor: ClassSymbol): ClassType | undefined {
  if (type.kind === 'param') {
    const upper = type.symbol.upper();
    return upper && baseType(upper, ancestor);
  }
  if (type.kind !== 'class') return undefined;
  const { symbol, args } = type;
  if (symbol === ancestor) return type;
  const parent = symbol
    .parents()
    .find((each) => each.kind === 'class' && each.symbol.linearization().includes(ancestor));
  return parent && baseType(substitute(parent, symbol.typeParams, args), ancestor);
}

/** As Scala writes it. */
export function typeText(type: Type): string {
  if (type.kind === 'unknown') return '_';
  if (type.kind === 'param') return type.symbol.name;
  if (type.kind === 'variable') return type.solution ? typeText(type.solution) : type.param.name;
  const { symbol } = type;
  const args = type.args.map(typeText);
  if (isTuple(type)) return `(${args.join(', ')})`;
  if (isFunction(type)) {
    const result = args.pop();
    const [first] = argumentsOf(type);
    return `${args.length === 1 && !isTuple(first) && !isFunction(first) ? args[0] : `(${args.join(', ')})`} => ${result}`;
  }
  if (symbol.instance) return `${symbol.name}.type`;
  if (isFresh(symbol.name)) return symbol.parents().map(typeText).join(' with ');
  if (symbol.name === 'Dataset' && args[0] === 'Row') return 'DataFrame';
  return args.length > 0 ? `${symbol.name}[${args.join(', ')}]` : symbol.name;
}
