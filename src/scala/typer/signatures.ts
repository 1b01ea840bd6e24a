// Gives written types and signatures their meaning, for programs and the library alike.
import { ScalaError, Unsupported } from '../scala-error.ts';
import { rootType } from '../syntax/build.ts';
import type { Alias, Param, Signature, TypeParam, TypeTree } from '../syntax/tree.ts';
import { typeMemberOf } from './members.ts';
import type { Scope } from './scope.ts';
import { ClassSymbol, once, TermSymbol, type AliasSymbol, type TypeParamSymbol, type TypeSymbol } from './symbols.ts';
import { classType, paramType, substitute, typeText, UNKNOWN, type Type } from './types.ts';

export function findTypeSymbol(path: string[], scope: Scope, at: number): TypeSymbol {
  const name = path[path.length - 1];
  const qualifier = path.length > 1 ? scope.findPath(path.slice(0, -1), at) : undefined;
  const symbol = path.length > 1 ? qualifier && typeMemberOf(qualifier.type, name) : scope.findType(name, at);
  if (symbol) return symbol;
  throw path.length > 1 ? new Unsupported(`The type ${path.join('.')}`, at) : scope.notFound('type', name, at);
}

export function resolveType(tree: TypeTree, scope: Scope): Type {
  if (tree.kind === 'wildcard') return UNKNOWN;
  if (tree.kind === 'singleton') {
    const value = scope.findPath(tree.path, tree.at);
    if (!value) throw scope.notFound('value', tree.path.join('.'), tree.at);
    return value.type;
  }
  if (tree.kind === 'compound') {
    const parts = tree.parts.map((part) => resolveType(part, scope));
    const symbol = new ClassSymbol(parts.map(typeText).join(' with '), '', new Set(['compound']));
    symbol.parents = () => parts;
    return classType(symbol);
  }
  const symbol = findTypeSymbol(tree.path, scope, tree.at);
  if (symbol.kind === 'typeParam') return paramType(symbol);
  const args = tree.args.map((arg) => resolveType(arg, scope));
  const { length } = symbol.typeParams;
  if (args.length !== length && symbol.name !== 'CC')
    throw new ScalaError(`${symbol.name} takes ${length} type parameter${length === 1 ? '' : 's'}`, tree.at);
  return symbol.kind === 'alias' ? substitute(symbol.type(), symbol.typeParams, args) : classType(symbol, ...args);
}

export function enterTypeParams(trees: TypeParam[], scope: Scope): TypeParamSymbol[] {
  return trees.map(({ name, variance, lower, upper }) => {
    const symbol: TypeParamSymbol = {
      kind: 'typeParam',
      name,
      variance,
      lower: once(() => lower && resolveType(lower, scope)),
      upper: once(() => resolveType(upper ?? rootType('Any', [], 0), scope)),
    };
    scope.types.set(name, symbol);
    return symbol;
  });
}

export function aliasOf({ name, typeParams, type, at }: Alias, outer: Scope): AliasSymbol {
  const scope = outer.nested();
  const onCycle = (): Error => new ScalaError(`illegal cyclic reference involving type ${name}`, at);
  return {
    kind: 'alias',
    name,
    typeParams: enterTypeParams(typeParams, scope),
    type: once(() => resolveType(type, scope), onCycle),
  };
}

/** The type of a repeated parameter is that of one argument. */
export function parameterOf(
  { name, modifiers, type, mode, fallback, at }: Param,
  scope: Scope,
  owner?: ClassSymbol,
): TermSymbol {
  const typeOf = once(() => {
    if (!type) throw new ScalaError(`missing parameter type for ${name}`, at);
    return resolveType(type, scope);
  });
  const symbol = new TermSymbol(owner && modifiers.has('var') ? 'var' : 'val', name, modifiers, owner, typeOf);
  symbol.mode = mode;
  symbol.hasDefault = fallback !== undefined;
  if (typeof fallback === 'string' && !owner) symbol.template = fallback;
  return symbol;
}

/** Gives a method its parameters, and returns the scope of its body. */
export function enterSignature(symbol: TermSymbol, { typeParams, paramLists }: Signature, outer: Scope): Scope {
  const scope = outer.nested();
  symbol.typeParams = enterTypeParams(typeParams, scope);
  const lists = paramLists.map((list) => list.map((param) => parameterOf(param, scope)));
  symbol.paramLists = () => lists;
  const body = scope.nested();
  for (const param of lists.flat()) body.define(param);
  return body;
}
