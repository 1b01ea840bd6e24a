// Enters and types classes, traits and objects.
import { ScalaError, Unsupported } from '../scala-error.ts';
import * as make from '../syntax/build.ts';
import {
  isClassDefinition,
  type ClassDefinition,
  type Member,
  type Signature,
  type Statement as Tree,
  type Term,
} from '../syntax/tree.ts';
import { callConstructor } from './calls.ts';
import { overrides } from './members.ts';
import type { Scope } from './scope.ts';
import { enterSignature, enterTypeParams, parameterOf, resolveType } from './signatures.ts';
import { standard } from './standard.ts';
import { ClassSymbol, once, TermSymbol, type TypeSymbol } from './symbols.ts';
import type { Expr, Statement, Use } from './typed.ts';
import { ownType, UNKNOWN, type Type } from './types.ts';

/** Types a statement whose names have been entered. */
export type Entered = () => Statement[];

/** Where definitions go: in a block, or among the members of `owner`. */
export interface Place {
  owner: ClassSymbol | undefined;
  types: Map<string, TypeSymbol>;
  terms(name: string): TermSymbol[];
  define(symbol: TermSymbol, at: number): void;
  enterBody(trees: Tree[], scope: Scope, owner?: ClassSymbol): [Entered[], Scope];
}

const isCaseClass = (tree: Tree): tree is ClassDefinition => tree.kind === 'class' && tree.modifiers.has('case');

/** Adds the companion of each case class that has none written. */
export function withCompanions(trees: Tree[]): Tree[] {
  const objects = trees.filter(isClassDefinition).flatMap(({ kind, name }) => (kind === 'object' ? name : []));
  return trees.flatMap((tree): Tree[] => {
    if (!isCaseClass(tree) || objects.includes(tree.name)) return [tree];
    return [
      tree,
      { ...tree, kind: 'object', modifiers: make.NO_MODIFIERS, typeParams: [], paramLists: [], parents: [], body: [] },
    ];
  });
}

function copyMethod({ name, at, paramLists, typeParams }: ClassDefinition): Member {
  const type = make.namedType(
    [name],
    typeParams.map((each) => make.namedType([each.name], [], at)),
    at,
  );
  const lists = paramLists.map((list, index) =>
    list.map((param) => ({
      ...param,
      fallback: index === 0 ? make.select({ kind: 'this', at }, param.name) : undefined,
    })),
  );
  const argumentLists = lists.map((list) => list.map((param) => make.name(param.name, at)));
  return make.value('copy', { kind: 'new', at, parent: { type, argumentLists } }, at, {
    kind: 'def',
    paramLists: lists,
    type,
    modifiers: new Set(['synthetic']),
  });
}

export function typeDefaults(symbol: TermSymbol, { paramLists }: Signature, scope: Scope): Map<TermSymbol, Expr> {
  const params = symbol.paramLists().flat();
  return new Map(
    paramLists
      .flat()
      .flatMap(({ fallback }, at) =>
        fallback ? [[params[at], scope.check(fallback as Term, params[at].type())]] : [],
      ),
  );
}

function parentsOf({ parents: trees, modifiers }: ClassDefinition, scope: Scope): Type[] {
  const parents = trees.map(({ type: tree }, index) => {
    const type = resolveType(tree, scope);
    if (type.kind !== 'class') throw new ScalaError('class type required', tree.at);
    const { symbol } = type;
    if (symbol.origin && !symbol.modifiers.has('open')) throw new Unsupported(`Extending ${symbol.name}`, tree.at);
    if (!symbol.isTrait && index > 0)
      throw new ScalaError(`class ${symbol.name} needs to be a trait to be mixed in`, tree.at);
    return type;
  });
  const marks = modifiers.has('case') ? [standard('Product'), standard('java.io.Serializable')] : [];
  return [standard('AnyRef'), ...parents, ...marks];
}

function checkImplemented(symbol: ClassSymbol, at: number): void {
  if (symbol.isTrait || symbol.modifiers.has('abstract')) return;
  const classes = symbol.linearization();
  const required = classes
    .filter(({ origin, modifiers }) => !origin || modifiers.has('open'))
    .flatMap(({ members }) => members);
  const isImplemented = (member: TermSymbol): boolean =>
    classes.some((each) =>
      each.declared(member.name).some((other) => !other.is('abstract') && overrides(other, member)),
    );
  const missing = required.find((member) => member.is('abstract') && !isImplemented(member));
  if (missing)
    throw new ScalaError(
      `${make.isFresh(symbol.name) ? 'this class' : symbol.name} needs to be abstract, since ${missing.name} is not defined`,
      at,
    );
}

function superCallOf(tree: ClassDefinition, symbol: ClassSymbol, scope: Scope): Use | undefined {
  const superclass = symbol
    .linearization()
    .slice(1)
    .find(({ isTrait }) => !isTrait);
  if (tree.kind === 'trait' || !superclass || superclass.declared('this').length === 0 || superclass.name === 'AnyRef')
    return undefined;
  const [, first] = symbol.parents();
  if (first?.kind === 'class' && first.symbol === superclass) return callConstructor(tree.parents[0], scope, UNKNOWN);
  // The class came with a trait that extends it.
  const inner = scope.nested();
  inner.types.set(superclass.name, superclass);
  return callConstructor({ type: make.namedType([superclass.name], [], tree.at), argumentLists: [] }, inner, UNKNOWN);
}

/** `def this(…)`, whose body starts by calling another constructor. */
function enterSecondConstructor(
  tree: Member,
  symbol: ClassSymbol,
  outer: Scope,
  members: Scope,
  place: Place,
): Entered {
  const constructor = new TermSymbol('def', 'this', tree.modifiers, symbol, () => ownType(symbol));
  const scope = enterSignature(constructor, tree, members);
  constructor.typeParams = symbol.typeParams;
  symbol.declare(constructor);
  return () => {
    const [first, ...rest] = (tree.body as Term & { kind: 'block' }).statements;
    const argumentLists: Term[][] = [];
    for (let call = first; call.kind === 'apply'; call = call.fn) argumentLists.unshift(call.args);
    const inner = outer.nested();
    for (const param of constructor.paramLists().flat()) inner.define(param);
    const delegate = {
      ...callConstructor({ type: make.namedType([symbol.name], [], tree.at), argumentLists }, inner, ownType(symbol)),
      isSuper: true,
    };
    const statements = [delegate, ...place.enterBody(rest, scope.nested())[0].flatMap((each) => each())];
    const body: Expr = {
      kind: 'block',
      at: tree.at,
      type: standard('Unit'),
      statements,
      result: scope.infer(make.unit(tree.at)),
    };
    return [
      { kind: 'definition', at: tree.at, symbol: constructor, body, defaults: typeDefaults(constructor, tree, inner) },
    ];
  };
}

/** A method that stands for a constructor: a case class's `apply`, or an implicit class's conversion. */
function factoryOf(
  constructor: TermSymbol,
  name: string,
  modifiers: ReadonlySet<string>,
  owner: ClassSymbol | undefined,
): TermSymbol {
  const { typeParams, paramLists, type } = constructor;
  return Object.assign(new TermSymbol('def', name, modifiers, owner, type), {
    typeParams,
    paramLists,
    constructs: constructor,
  });
}

/** Gives a case class's companion its `apply`, once both have been entered. */
function linkCompanion(name: string, place: Place): void {
  const [symbol, companion] = [
    place.types.get(name),
    place
      .terms(name)
      .find(({ kind }) => kind === 'object')
      ?.type(),
  ];
  if (symbol?.kind !== 'class' || companion?.kind !== 'class') return;
  symbol.companion = () => companion.symbol.instance;
  if (!symbol.modifiers.has('case')) return;
  companion.symbol.caseClass = symbol;
  companion.symbol.declare(factoryOf(symbol.declared('this')[0], 'apply', new Set(['synthetic']), companion.symbol));
}

function enterConstructor(tree: ClassDefinition, symbol: ClassSymbol, scope: Scope): [TermSymbol, Scope] {
  const constructor = new TermSymbol('def', 'this', make.NO_MODIFIERS, symbol, () => ownType(symbol));
  const lists =
    tree.paramLists.length === 0 || tree.paramLists[0][0]?.modifiers.has('implicit')
      ? [[], ...tree.paramLists]
      : tree.paramLists;
  const inner = enterSignature(constructor, { typeParams: [], paramLists: lists }, scope);
  constructor.typeParams = symbol.typeParams;
  symbol.declare(constructor);
  for (const param of lists.flat()) {
    const isPublic = tree.modifiers.has('case') || param.modifiers.has('val') || param.modifiers.has('var');
    const modifiers = new Set([...param.modifiers, 'parameter', ...(isPublic ? [] : ['private'])]);
    symbol.declare(parameterOf({ ...param, modifiers }, scope, symbol));
  }
  return [constructor, inner];
}

export function enterClass(tree: ClassDefinition, outer: Scope, place: Place): Entered {
  const { kind, name, at } = tree;
  const prefix = place.owner
    ? `${place.owner.fullName}$`
    : ([...outer.chain()].find(({ packagePrefix }) => packagePrefix)?.packagePrefix ?? '');
  const symbol = new ClassSymbol(name, prefix + name, new Set([...tree.modifiers, kind]));
  const scope = outer.nested();
  scope.method = undefined;
  symbol.typeParams = enterTypeParams(tree.typeParams, scope);
  symbol.parents = once(
    () => parentsOf(tree, scope),
    () => new ScalaError(`illegal cyclic reference involving ${name}`, at),
  );
  const [constructor, constructorScope] = enterConstructor(tree, symbol, scope);
  const members = scope.nested();
  members.self = symbol;
  const isConstructor = (each: Tree): each is Member => each.kind === 'def' && each.name === 'this';
  const canCopy =
    isCaseClass(tree) &&
    !tree.paramLists.flat().some(({ mode }) => mode) &&
    !tree.body.some((each) => each.kind === 'def' && each.name === 'copy');
  const self = tree.selfName
    ? [make.value(tree.selfName, { kind: 'this', at }, at, { kind: 'def', modifiers: new Set(['private']) })]
    : [];
  const [body] = place.enterBody(
    [...self, ...(canCopy ? [copyMethod(tree)] : []), ...tree.body.filter((each) => !isConstructor(each))],
    members,
    symbol,
  );
  const constructors = tree.body
    .filter(isConstructor)
    .map((each) => enterSecondConstructor(each, symbol, scope, members, place));

  if (kind === 'object')
    place.define(
      (symbol.instance = new TermSymbol('object', name, tree.modifiers, place.owner, () => ownType(symbol))),
      at,
    );
  else if (place.types.has(name)) throw new ScalaError(`${name} is already defined`, at);
  else place.types.set(name, symbol);
  if (kind === 'class' && tree.modifiers.has('implicit'))
    place.define(factoryOf(constructor, name, tree.modifiers, place.owner), at);
  linkCompanion(name, place);
  return () => {
    for (const param of constructor.paramLists().flat()) param.type();
    checkImplemented(symbol, at);
    const defaults = typeDefaults(constructor, tree, constructorScope);
    const superCall = superCallOf(tree, symbol, constructorScope);
    const statements = [...body, ...constructors].flatMap((each) => each());
    return [{ kind: 'class', at, symbol, defaults, superCall, statements }];
  };
}
