// Enters the definitions of a block or a class, and then types them. A definition may be used before its turn.
import { errors } from '../../messages/en/errors/scala.ts';
import { ScalaError } from '../scala-error.ts';
import * as make from '../syntax/build.ts';
import { isClassDefinition, isMember, isTerm, type Member, type Statement as Tree } from '../syntax/tree.ts';
import { enterClass, typeDefaults, withCompanions, type Entered, type Place } from './classes.ts';
import { overridden, seenFrom } from './members.ts';
import type { Scope } from './scope.ts';
import { aliasOf, enterSignature, resolveType } from './signatures.ts';
import { once, TermSymbol, type ClassSymbol } from './symbols.ts';
import type { Expr, Statement } from './typed.ts';
import { ownType, paramType, substitute, UNKNOWN, type Type } from './types.ts';

/** A member that declares no type is checked against that of the member it overrides. */
function inheritedType(symbol: TermSymbol): Type {
  const [parent] = overridden(symbol);
  if (!parent || !symbol.owner) return UNKNOWN;
  return substitute(
    seenFrom(ownType(symbol.owner), parent, parent.type()),
    parent.typeParams,
    symbol.typeParams.map(paramType),
  );
}

function enterMember(tree: Member, outer: Scope, { owner, define }: Place): Entered {
  const { kind, name, at, type } = tree;
  const modifiers = new Set([...tree.modifiers, ...(tree.body ? [] : ['abstract'])]);
  const onCycle = (): Error =>
    new ScalaError(
      `${kind === 'def' ? 'method' : 'value'} ${name} needs a result type, since it is recursive or has a return`,
      at,
    );
  const symbol: TermSymbol = new TermSymbol(
    kind,
    name,
    modifiers,
    owner,
    once(() => (type ? resolveType(type, scope) : body().type), onCycle),
  );
  const scope = enterSignature(symbol, tree, outer);
  if (kind === 'def') scope.method = symbol;
  const body = once(
    (): Expr => scope.check(tree.body ?? make.unit(at), type ? symbol.type() : inheritedType(symbol)),
    onCycle,
  );
  define(symbol, at);
  return () => {
    const { observer } = scope.typer;
    tree.paramLists.flat().forEach((param, index) => {
      const each = symbol.paramLists().flat()[index];
      const paramsType = each.type();
      observer?.named(param.at, each, paramsType);
    });
    observer?.named(at, symbol, symbol.type());
    if (symbol.is('override') && overridden(symbol).length === 0)
      throw new ScalaError(errors.overridesNothing(name), at);
    if (!tree.body && !owner) throw new ScalaError(`only classes can have declared but undefined members: ${name}`, at);
    return tree.body
      ? [{ kind: 'definition', at, symbol, body: body(), defaults: typeDefaults(symbol, tree, scope) }]
      : [];
  };
}

function placeIn(scope: Scope, owner: ClassSymbol | undefined): Place {
  return {
    owner,
    types: (owner ?? scope).types,
    terms: (name) => (owner ? owner.declared(name) : (scope.terms.get(name) ?? [])),
    define(symbol, at) {
      const clashes = (other: TermSymbol): boolean => symbol.kind !== 'def' && other.kind !== 'def';
      if ((owner ? owner.declared(symbol.name) : (scope.terms.get(symbol.name) ?? [])).some(clashes))
        throw new ScalaError(`${symbol.name} is already defined`, at);
      if (owner) owner.declare(symbol);
      else scope.define(symbol);
    },
    enterBody: enterStatements,
  };
}

/** Gives what types each statement, and the scope after the last. */
export function enterStatements(trees: Tree[], home: Scope, owner?: ClassSymbol): [Entered[], Scope] {
  const place = placeIn(home, owner);
  let scope = home;
  const entered = withCompanions(trees).flatMap((tree): Entered | [] => {
    const here = scope;
    if (isMember(tree)) return enterMember(tree, here, place);
    if (isClassDefinition(tree)) return enterClass(tree, here, place);
    if (isTerm(tree)) return () => [here.infer(tree)];
    if (tree.kind === 'alias') place.types.set(tree.name, aliasOf(tree, here));
    else scope = here.importing(tree);
    return [];
  });
  return [entered.map((each) => recovering(each, home)), scope];
}

/** For the editor, a faulty statement does not keep the rest from being typed. */
function recovering(entered: Entered, { typer: { observer } }: Scope): Entered {
  if (!observer) return entered;
  return () => {
    try {
      return entered();
    } catch (error) {
      if (!(error instanceof ScalaError)) throw error;
      observer.failed(error);
      return [];
    }
  };
}

export function typeBlock(trees: Tree[], outer: Scope, expected: Type, at: number): Expr {
  const last = trees.at(-1);
  const value = last && isTerm(last) ? last : undefined;
  if (value && trees.length === 1) return outer.infer(value, expected);
  const [entered, scope] = enterStatements(value ? trees.slice(0, -1) : trees, outer.nested());
  const statements: Statement[] = entered.flatMap((each) => each());
  const result = scope.infer(value ?? make.unit(at), expected);
  return { kind: 'block', at, type: result.type, statements, result };
}
