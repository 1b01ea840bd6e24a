// Types names, selections and applications: `a.b[T](c)(d)` as a whole.
import { errors } from '../../messages/en/errors/scala.ts';
import { ScalaError, Unsupported, withRemedy } from '../scala-error.ts';
import * as make from '../syntax/build.ts';
import type { Apply, Parent, Select, Term } from '../syntax/tree.ts';
import { isImplicitList, takesFunction, type Call } from './application.ts';
import { conversionTo, conversionWith } from './implicits.ts';
import { builtInMember, builtInName } from './intrinsics.ts';
import { classOf, membersNamed, membersOf, seenFrom } from './members.ts';
import { applyOverloads } from './overloads.ts';
import { thisOf, type Callee, type Scope } from './scope.ts';
import { findTypeSymbol, resolveType } from './signatures.ts';
import { functionType, isNumeric, primitiveIn, standard } from './standard.ts';
import { local, type TermSymbol } from './symbols.ts';
import { type Expr, type Use } from './typed.ts';
import { argumentsOf, isKnown, nameOf, typeText, UNKNOWN, type Type } from './types.ts';

const isStable = (expr: Expr): boolean =>
  expr.kind === 'this' ||
  expr.kind === 'literal' ||
  (expr.kind === 'use' &&
    ['val', 'object'].includes(expr.symbol.kind) &&
    !expr.symbol.mode &&
    (!expr.receiver || isStable(expr.receiver)));

/** Evaluates these once, and gives `build` names for them. */
export function withValues(values: Expr[], outer: Scope, build: (names: Term[], scope: Scope) => Expr): Expr {
  const scope = outer.nested();
  const statements = values.map((body) => {
    const symbol = scope.define(local(make.freshName('value'), body.type));
    return { kind: 'definition' as const, at: body.at, symbol, body, defaults: new Map() };
  });
  const result = build(
    statements.map(({ symbol, at }) => make.name(symbol.name, at)),
    scope,
  );
  return { kind: 'block', at: values[0]?.at ?? result.at, type: result.type, statements, result };
}

function notAMember(receiver: Expr, name: string, { at, scope }: Call): ScalaError {
  scope.typer.observer?.missing(name, scope, receiver);
  const owner = classOf(receiver.type)?.symbol;
  if (owner?.modifiers.has('package')) return new Unsupported(`${owner.fullName}.${name}`, at);
  const needsImplicits = /^(toD[FS]|\$)$/.test(name) && !scope.findTerm('localSeqToDatasetHolder', at);
  const hint = needsImplicits ? errors.importImplicits() : owner?.origin ? errors.orUnsupported() : '';
  return new ScalaError(withRemedy(`value ${name} is not a member of ${typeText(receiver.type)}${hint}`, name), at);
}

export function findMember(given: Expr, name: string, scope: Scope): Callee | undefined {
  const value = given.type.kind === 'unknown' ? { ...given, type: standard('Any') } : given;
  const receiver = membersOf(value.type, name).length > 0 ? value : conversionWith(value, name, scope);
  return receiver && { symbols: membersOf(receiver.type, name), receiver };
}

function checkAccess({ symbols: [symbol] }: Callee, { scope, at }: Call): void {
  const { owner } = symbol;
  if (!symbol.is('private') || !owner || scope.enclosingClasses.some(({ name }) => name === owner.name)) return;
  throw new ScalaError(errors.privateValue(symbol.name, owner.name), at);
}

export function callMember(value: Expr, name: string, call: Call, asFunction = false): Expr {
  const builtIn = builtInMember(value, name, call);
  if (builtIn) return applyResult(builtIn, call);
  // Such as an Integer, whose arithmetic is that of an Int.
  const number =
    membersOf(value.type, name).length === 0 && !isNumeric(value.type)
      ? conversionTo(value, primitiveIn(value.type) ?? standard('Int'), call.scope)
      : undefined;
  const converted = number && builtInMember(number, name, call);
  if (converted) return applyResult(converted, call);
  const callee = findMember(value, name, call.scope);
  if (!callee) throw notAMember(value, name, call);
  checkAccess(callee, call);
  return callCallee(callee, call, asFunction);
}

/** `f(a)(b)`, where `f(a)` is a value, calls that value's `apply`. */
function applyResult([value, lists]: [Expr, Term[][]], call: Call): Expr {
  if (lists.length === 0) return value;
  if (!findMember(value, 'apply', call.scope))
    throw new ScalaError(`${typeText(value.type)} does not take parameters`, call.at);
  return callMember(value, 'apply', { ...call, typeArgs: [], lists });
}

/** A method as a function: `xs.map(f)` is `xs.map(x => f(x))`. */
function expandToFunction({ symbols, receiver }: Callee, call: Call): Expr {
  const { at, expected, lists } = call;
  if (receiver && !isStable(receiver))
    return withValues([receiver], call.scope, ([name], scope) =>
      expandToFunction({ symbols, receiver: scope.infer(name) }, { ...call, scope }),
    );
  const wanted = takesFunction(expected) ? argumentsOf(expected) : undefined;
  const lengthOf = (symbol: TermSymbol): number | undefined => symbol.paramLists()[lists.length]?.length;
  const symbol = symbols.find((each) => wanted && lengthOf(each) === wanted.length - 1) ?? symbols[0];
  const declared = (symbol.paramLists()[lists.length] ?? []).map((param) =>
    seenFrom(receiver?.type, symbol, param.type()),
  );
  const types = wanted
    ? wanted.slice(0, -1).map((type, index) => (isKnown(type) ? type : (declared[index] ?? type)))
    : declared;
  const scope = call.scope.nested();
  const params = types.map((type) => scope.define(local(make.freshName('x'), type)));
  const result = wanted?.at(-1) ?? UNKNOWN;
  const inner = { ...call, scope, expected: result, lists: [...lists, params.map(({ name }) => make.name(name, at))] };
  const body = scope.adapt(callCallee({ symbols, receiver }, inner, true), result);
  return { kind: 'lambda', at, type: functionType(types, body.type), params, body };
}

/** `asFunction` is the `_` of `f _`. */
function callCallee(callee: Callee, call: Call, asFunction = false): Expr {
  const { symbols, receiver } = callee;
  const { lists, typeArgs, expected, scope } = call;
  const lacksArguments = (symbol: TermSymbol): boolean => {
    const next = symbol.paramLists()[lists.length] ?? [];
    const isThunk = nameOf(expected) === 'Function0' && !symbol.origin && lists.length < symbol.paramLists().length;
    return next.length > 0 ? !isImplicitList(next) : isThunk && !takesFunction(symbol.type());
  };
  const wantsFunction = takesFunction(expected);
  if (wantsFunction ? symbols.some(lacksArguments) : asFunction && symbols.every(lacksArguments))
    return expandToFunction(callee, call);
  if (symbols.length === 1 && symbols[0].kind !== 'def' && typeArgs.length > 0) {
    const value = callCallee(callee, { ...call, typeArgs: [], lists: [], expected: UNKNOWN });
    return callMember(value, 'apply', call, asFunction);
  }
  const value = applyResult(applyOverloads(symbols, { ...call, receiver }), call);
  // A Map, a Set or the companion of a case class serves as a function through its `apply`.
  const applies = wantsFunction && !takesFunction(value.type) && membersOf(value.type, 'apply').length > 0;
  return applies ? callMember(value, 'apply', { at: call.at, scope, expected, typeArgs: [], lists: [] }) : value;
}

export function callConstructor({ type: tree, argumentLists }: Parent, scope: Scope, expected: Type): Use {
  const { at } = tree;
  const written = tree.kind === 'named' && tree.args.length === 0 ? findTypeSymbol(tree.path, scope, at) : undefined;
  const isInferred = written !== undefined && written.kind !== 'typeParam' && written.typeParams.length > 0;
  const type = isInferred ? undefined : resolveType(tree, scope);
  const symbol =
    written?.kind === 'class'
      ? written
      : classOf(type ?? (written?.kind === 'alias' ? written.type() : UNKNOWN))?.symbol;
  const constructors = symbol?.declared('this') ?? [];
  if (constructors.length === 0) throw new ScalaError(errors.cannotConstruct(symbol?.name), at);
  const lists = argumentLists.length > 0 ? argumentLists : [[]];
  const [use, rest] = applyOverloads(constructors, { at, scope, expected, lists, typeArgs: argumentsOf(type) });
  if (rest.some((list) => list.length > 0))
    throw new ScalaError(`too many arguments for constructor ${symbol?.name}`, at);
  return use;
}

function callSuper({ name, at }: Select, call: Call): Expr {
  const [self] = call.scope.enclosingClasses;
  const symbols = self ? membersNamed(self.linearization().slice(1), name) : [];
  if (symbols.length === 0) throw new ScalaError(`value ${name} is not a member of the superclass`, at);
  const [use, rest] = applyOverloads(symbols, { ...call, receiver: thisOf(self, at) });
  return applyResult([{ ...use, isSuper: true }, rest], call);
}

const isAssignmentOperator = (name: string): boolean => /^[^=\w].*=$/.test(name) && !['<=', '>=', '!='].includes(name);

/** `a += b` is `a = a + b` where `a` has no `+=`, with the parts of `a` evaluated once. */
function compoundAssignment({ qualifier: target, name, at }: Select, args: Term[], scope: Scope): Expr {
  const assign = (place: Term, inner: Scope): Expr => {
    const value = { ...make.apply(make.select(place, name.slice(0, -1), at), ...args), isInfix: true };
    return inner.infer({ kind: 'assign', at, target: place, value });
  };
  if (target.kind === 'apply') {
    const parts = [target.fn, ...target.args].map((part) => scope.infer(part));
    return withValues(parts, scope, ([fn, ...indexes], inner) => assign(make.apply(fn, ...indexes), inner));
  }
  const owner = target.kind === 'select' ? scope.infer(target.qualifier) : undefined;
  if (target.kind !== 'select' || !owner || isStable(owner)) return assign(target, scope);
  return withValues([owner], scope, ([qualifier], inner) => assign({ ...target, qualifier }, inner));
}

function callSelection(head: Select, outermost: Apply | undefined, call: Call, asFunction: boolean): Expr {
  const { scope, lists } = call;
  if (head.qualifier.kind === 'super') return callSuper(head, call);
  const receiver = scope.infer(head.qualifier);
  const { name } = head;
  if (isAssignmentOperator(name) && lists.length === 1 && !findMember(receiver, name, scope))
    return compoundAssignment(head, lists[0], scope);
  const isPlainFilter = name === 'withFilter' && !findMember(receiver, name, scope);
  const result = callMember(receiver, isPlainFilter ? 'filter' : name, call, asFunction);
  return outermost?.argumentFirst && result.kind === 'use' ? { ...result, argumentFirst: true } : result;
}

export function typeCall(tree: Term, scope: Scope, expected: Type, asFunction = false): Expr {
  const lists: Term[][] = [];
  let head = tree;
  for (; head.kind === 'apply'; head = head.fn) lists.unshift(head.args);
  const typeArgs = head.kind === 'typeApply' ? head.args.map((arg) => resolveType(arg, scope)) : [];
  if (head.kind === 'typeApply') head = head.fn;
  const call: Call = { at: head.at, scope, typeArgs, lists, expected };
  if (head.kind === 'select') return callSelection(head, tree.kind === 'apply' ? tree : undefined, call, asFunction);
  if (head.kind !== 'name') return callMember(scope.infer(head), 'apply', call, asFunction);
  const builtIn = builtInName(head.name, call);
  if (builtIn) return builtIn;
  const root = head.isRoot ? scope.findPath(['_root_', 'scala'], head.at) : undefined;
  const callee = root ? findMember(root, head.name, scope) : scope.findTerm(head.name, head.at);
  if (callee) return callCallee(callee, call, asFunction);
  scope.typer.observer?.missing(head.name, scope);
  throw scope.notFound('value', head.name, head.at);
}

export function typeAssignment(target: Term, value: Term, scope: Scope): Expr {
  const { at } = target;
  if (target.kind === 'apply') return scope.infer(make.apply(make.select(target.fn, 'update'), ...target.args, value));
  const place = scope.infer(target);
  if (place.kind === 'use' && place.symbol.kind === 'var')
    return { kind: 'assign', at, type: standard('Unit'), target: place, value: scope.check(value, place.type) };
  const setter = place.kind === 'use' && place.receiver && findMember(place.receiver, `${place.symbol.name}_=`, scope);
  if (setter) return callCallee(setter, { at, scope, typeArgs: [], lists: [[value]], expected: UNKNOWN });
  throw new ScalaError(`reassignment to val${place.kind === 'use' ? errors.declareVar(place.symbol.name) : ''}`, at);
}
