// Applies one method to its lists of arguments, inferring its type arguments on the way.
import { errors } from '../../messages/en/errors/scala.ts';
import { ScalaError } from '../scala-error.ts';
import type { Term } from '../syntax/tree.ts';
import { conversionTo, requireImplicit } from './implicits.ts';
import { Inference } from './inference.ts';
import { overridden, seenFrom } from './members.ts';
import { conforms, mismatch } from './relations.ts';
import type { Scope } from './scope.ts';
import { functionType, isTop, seqType } from './standard.ts';
import type { TermSymbol } from './symbols.ts';
import { targetOf, type Expr, type Use } from './typed.ts';
import { argumentsOf, isFunction, nameOf, typeText, type Type } from './types.ts';

export interface Call {
  at: number;
  scope: Scope;
  receiver?: Expr;
  typeArgs: Type[];
  lists: Term[][];
  expected: Type;
  /** Arguments that were typed before an overload was chosen. */
  typed?: Map<Term, Expr>;
}

export const takesFunction = (type: Type): boolean => isFunction(type) || nameOf(type) === 'PartialFunction';
export const isImplicitList = (params: TermSymbol[]): boolean => params[0]?.is('implicit') ?? false;
/** Those that only describe the receiver come last, and a program does not write them. */
export function takesTypeArguments({ typeParams, receiverType }: TermSymbol, count: number): boolean {
  return count === 0 || count === typeParams.length || (receiverType !== undefined && count < typeParams.length);
}
/** The library declares `show` and `show(5)` as one method with a default. */
export const needsArguments = (params: TermSymbol[]): boolean =>
  !isImplicitList(params) && params.some(({ template }) => template === undefined);
const labelOf = ({ name, owner }: TermSymbol): string =>
  name === 'this' ? `constructor ${owner?.name}` : `method ${name}`;

/** The arguments for each parameter, by position or by name. A string says why they do not fit. */
export function assignArguments(symbol: TermSymbol, params: TermSymbol[], args: Term[]): Term[][] | string {
  const assigned = params.map((): Term[] => []);
  for (const [position, arg] of args.entries()) {
    const label = arg.kind === 'assign' && arg.target.kind === 'name' ? arg.target.name : undefined;
    const named = params.findIndex(({ name }) => name === label);
    const index =
      named >= 0 ? named : params.at(-1)?.mode === 'repeated' ? Math.min(position, params.length - 1) : position;
    if (index >= params.length)
      return `too many arguments for ${labelOf(symbol)}: found ${args.length}, expected ${params.length}`;
    if (assigned[index].length > 0 && params[index].mode !== 'repeated')
      return `parameter ${params[index].name} is given twice`;
    assigned[index].push(named >= 0 && arg.kind === 'assign' ? arg.value : arg);
  }
  const missing = params.find(
    (param, at) => assigned[at].length === 0 && !param.hasDefault && param.mode !== 'repeated',
  );
  return missing ? `not enough arguments for ${labelOf(symbol)}: parameter ${missing.name} is unspecified` : assigned;
}

/** `println(a, b)` prints a pair. */
export const asOneTuple = (params: TermSymbol[], args: Term[]): Term[] =>
  params.length === 1 && params[0].mode !== 'repeated' && args.length > 1
    ? [{ kind: 'tuple', at: args[0].at, items: args }]
    : args;

interface Argument {
  tree: Term;
  formal: Type;
  expr?: Expr;
}

function typeArgument({ tree, formal }: Argument, inference: Inference, { scope, typed }: Call): Expr {
  const isAnnotated = tree.kind === 'lambda' && tree.params.every(({ type }) => type);
  if (takesFunction(formal) && !isAnnotated) inference.settle(argumentsOf(formal).slice(0, -1));
  const hint = inference.hint(formal);
  const expr = typed?.get(tree) ?? scope.infer(tree, hint);
  if (inference.accept(expr.type, formal)) return expr;
  const converted = conversionTo(expr, hint, scope) ?? scope.adapt(expr, hint);
  if (inference.accept(converted.type, formal)) return converted;
  throw new ScalaError(mismatch(expr.type, inference.close(formal)), tree.at);
}

/** Gives what makes each parameter's expression, once the type arguments are known. */
function typeList(params: TermSymbol[], assigned: Term[][], inference: Inference, call: Call): (() => Expr | null)[] {
  const groups = params.map((param, at) =>
    assigned[at].map((tree): Argument => {
      const formal = inference.open(param.type());
      if (tree.kind !== 'spread') return { tree, formal };
      if (param.mode !== 'repeated') throw new ScalaError('`: _*` is allowed only for a repeated parameter', tree.at);
      return { tree: tree.value, formal: seqType(formal) };
    }),
  );
  // Functions come last, since the other arguments may decide the types of their parameters.
  const inOrder = groups.flat().sort((a, b) => Number(takesFunction(a.formal)) - Number(takesFunction(b.formal)));
  for (const argument of inOrder) argument.expr = typeArgument(argument, inference, call);
  inference.settle(inOrder.map(({ formal }) => formal));
  return params.map((param, index) => () => {
    const items = groups[index].map(({ expr, formal }) => call.scope.adapt(expr as Expr, inference.close(formal)));
    const [first] = items;
    if (param.mode === 'repeated') {
      const type = seqType(inference.close(inference.open(param.type())));
      return { kind: 'repeated', at: call.at, type, items, isSpread: assigned[index][0]?.kind === 'spread' };
    }
    if (!first || param.mode !== 'byName') return first ?? null;
    return { kind: 'lambda', at: first.at, type: functionType([], first.type), params: [], body: first };
  });
}

/** Gives the call, and the lists of arguments that are left over for its result. */
export function applySymbol(symbol: TermSymbol, call: Call): [Use, Term[][]] {
  const { at, scope, receiver, typeArgs, expected } = call;
  if (!takesTypeArguments(symbol, typeArgs.length))
    throw new ScalaError(`wrong number of type parameters for ${labelOf(symbol)}`, at);
  const inference = new Inference(symbol.typeParams, typeArgs, (type) => seenFrom(receiver?.type, symbol, type));
  if (symbol.receiverType && receiver) {
    const required = inference.open(symbol.receiverType);
    if (!inference.accept(receiver.type, required))
      throw new ScalaError(
        `value ${symbol.name} is not a member of ${typeText(receiver.type)}. It needs ${typeText(required)}.`,
        at,
      );
    inference.settle([required]);
  }
  const result = inference.open(symbol.mode === 'repeated' ? seqType(symbol.type()) : symbol.type());
  const paramLists = symbol.paramLists();
  // The library's declarations leave out the `()` that a program may write, and so may an override of one.
  const hasSpareList =
    (symbol.origin || overridden(symbol).some(({ origin }) => origin)) &&
    symbol.kind !== 'object' &&
    call.lists[0]?.length === 0 &&
    (paramLists.length === 0 || isImplicitList(paramLists[0]));
  const lists = call.lists.slice(hasSpareList ? 1 : 0);
  // What follows `head()` is for its result, and not for the encoder.
  const writable = paramLists.filter((params) => !params[0]?.is('unwritten')).length;
  const given = hasSpareList ? 0 : Math.min(lists.length, writable);

  const heedExpected = (): void => {
    if (lists.length <= given && !isTop(expected) && nameOf(expected) !== 'Unit')
      inference.attempt(() => conforms(result, expected));
  };
  if (given === 0) heedExpected();
  const makers = paramLists.flatMap((params, index) => {
    if (index === given - 1) heedExpected();
    const found = (param: TermSymbol) => () =>
      requireImplicit(inference.close(inference.open(param.type())), scope, at);
    if (index >= given && isImplicitList(params)) return params.map(found);
    if (index >= given && needsArguments(params) && !(symbol.origin && params[0].mode === 'repeated'))
      throw new ScalaError(errors.missingArguments(labelOf(symbol), symbol.name), at);
    const written = params.filter((param) => !param.is('unwritten'));
    const assigned = assignArguments(symbol, written, asOneTuple(written, lists[index] ?? []));
    if (typeof assigned === 'string') throw new ScalaError(assigned, at);
    return [...typeList(written, assigned, inference, call), ...params.slice(written.length).map(found)];
  });
  const [solution, bound] = inference.brokenBound() ?? [];
  if (solution && bound)
    throw new ScalaError(
      `the type argument ${typeText(solution)} of ${labelOf(symbol)} does not conform to ${typeText(bound)}`,
      at,
    );
  const args = makers.map((make) => make());
  const type = inference.close(result);
  scope.typer.observer?.named(at, symbol, type);
  return [{ kind: 'use', at, type, args, ...targetOf(symbol, receiver) }, lists.slice(given)];
}
