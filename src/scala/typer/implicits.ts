// Finds implicit arguments and conversions: first among the names in scope, and then in the types' companions.
import { errors } from '../../messages/en/errors/scala.ts';
import { ScalaError } from '../scala-error.ts';
import { synthesize } from './encoders.ts';
import { Inference } from './inference.ts';
import { classOf, membersOf, seenFrom } from './members.ts';
import { markedAsAny } from './primitives.ts';
import { isTop, primitiveIn } from './standard.ts';
import { conforms } from './relations.ts';
import type { Scope } from './scope.ts';
import { local, type TermSymbol, type ClassSymbol } from './symbols.ts';
import { readOf, targetOf, type Expr } from './typed.ts';
import { argumentsOf, isFunction, nameOf, typeText, type Type } from './types.ts';

interface Candidate {
  symbol: TermSymbol;
  receiver?: Expr;
}

const DEEPEST = 8;

const classesIn = (type: Type): ClassSymbol[] => [
  ...(classOf(type)?.symbol.linearization() ?? []),
  ...argumentsOf(type).flatMap(classesIn),
];

function* candidates(scope: Scope, types: Type[], at: number): Generator<Candidate> {
  for (const name of new Set([...scope.chain()].flatMap((each) => each.ownNames(true)))) {
    const { symbols = [], receiver } = scope.findTerm(name, at) ?? {};
    for (const symbol of symbols) if (symbol.is('implicit')) yield { symbol, receiver };
  }
  for (const owner of new Set(types.flatMap(classesIn))) {
    const companion = owner.companion();
    if (!companion) continue;
    const receiver = readOf(companion, at);
    for (const name of classOf(receiver.type)?.symbol.implicitNames ?? [])
      for (const symbol of membersOf(receiver.type, name)) yield { symbol, receiver };
  }
}

/** Undefined for a value whose own definition is being typed, which therefore cannot serve. */
function typeIfReady(symbol: TermSymbol): Type | undefined {
  try {
    return symbol.type();
  } catch (error) {
    if (error instanceof ScalaError) return undefined;
    throw error;
  }
}

/** The candidate applied to `argument`, if there is one, and to implicit arguments of its own. */
function instantiate(
  { symbol, receiver }: Candidate,
  argument: Expr | undefined,
  fits: (result: Type) => boolean,
  search: (type: Type) => Expr | undefined,
  at: number,
): Expr | undefined {
  const params = symbol.paramLists().flat();
  const explicit = params.filter((param) => !param.is('implicit'));
  const declared = explicit.length === (argument ? 1 : 0) ? typeIfReady(symbol) : undefined;
  if (!declared) return undefined;
  const inference = new Inference(symbol.typeParams, [], (type) => seenFrom(receiver?.type, symbol, type));
  if (argument && !inference.accept(argument.type, inference.open(explicit[0].type()))) return undefined;
  const result = inference.open(declared);
  if (!inference.attempt(() => fits(result)) || inference.brokenBound()) return undefined;
  const args = params.map((param) =>
    param.is('implicit')
      ? search(inference.close(inference.open(param.type())))
      : argument && (isTop(param.type()) ? markedAsAny(argument, param.type()) : argument),
  );
  if (args.includes(undefined)) return undefined;
  return { kind: 'use', at, ...targetOf(symbol, receiver), args: args as Expr[], type: inference.close(result) };
}

export function findImplicit(type: Type, scope: Scope, at: number, depth = 0): Expr | undefined {
  if (depth > DEEPEST) return undefined;
  const search = (needed: Type): Expr | undefined => findImplicit(needed, scope, at, depth + 1);
  for (const candidate of candidates(scope, [type], at)) {
    const found = instantiate(candidate, undefined, (result) => conforms(result, type), search, at);
    if (found) return found;
  }
  return (isFunction(type) ? conversionAsFunction(type, scope, at) : undefined) ?? synthesize(type, at);
}

/** What `[T <% U]` asks for. */
function conversionAsFunction(type: Type, scope: Scope, at: number): Expr | undefined {
  const [from, to] = argumentsOf(type);
  const param = local('value', from);
  const body = conforms(from, to) ? readOf(param, at) : conversionTo(readOf(param, at), to, scope);
  return body && { kind: 'lambda', at, type, params: [param], body };
}

export function requireImplicit(type: Type, scope: Scope, at: number): Expr {
  const found = findImplicit(type, scope, at);
  if (found) return found;
  const subject = argumentsOf(type).map(typeText).join();
  const messages: Record<string, string> = {
    'scala.math.Ordering': `No implicit Ordering defined for ${subject}.`,
    'scala.reflect.ClassTag': errors.noClassTag(subject, subject),
    'org.apache.spark.sql.Encoder': errors.noEncoder(subject),
  };
  throw new ScalaError(
    messages[nameOf(type).replace('ArgumentEncoder', 'Encoder')] ??
      `could not find an implicit value of type ${typeText(type)}`,
    at,
  );
}

function findConversion(value: Expr, scope: Scope, related: Type[], fits: (result: Type) => boolean): Expr | undefined {
  if (['Null', 'Nothing'].includes(nameOf(value.type)) || value.type.kind === 'unknown') return undefined;
  for (const candidate of candidates(scope, [value.type, ...related], value.at)) {
    const { symbol, receiver } = candidate;
    const asFunction = symbol.kind === 'val' && !symbol.origin ? typeIfReady(symbol) : undefined;
    if (asFunction && nameOf(asFunction) === 'Function1') {
      const [from, to] = argumentsOf(asFunction);
      const fn = { ...readOf(symbol, value.at), receiver };
      if (conforms(value.type, from) && fits(to))
        return {
          kind: 'use',
          at: value.at,
          type: to,
          symbol: membersOf(asFunction, 'apply')[0],
          receiver: fn,
          args: [value],
        };
    }
    const found = instantiate(candidate, value, fits, (type) => findImplicit(type, scope, value.at, 1), value.at);
    if (found) return found;
  }
  return undefined;
}

export const conversionTo = (value: Expr, expected: Type, scope: Scope): Expr | undefined =>
  findConversion(value, scope, [expected], (result) => conforms(result, expected));

/** What one of Java's boxes holds, where null is zero. Any other value is itself. */
export function unboxed(value: Expr, scope: Scope): Expr {
  const primitive = primitiveIn(value.type);
  return (primitive && conversionTo(value, primitive, scope)) ?? value;
}

/** The value converted to something that has the member, as an `RDD[(K, V)]` is for `reduceByKey`. */
export const conversionWith = (value: Expr, member: string, scope: Scope): Expr | undefined =>
  findConversion(value, scope, [], (result) => membersOf(result, member).length > 0);

/** The types that a value converts to, whose members the editor offers too. */
export function conversionsOf(value: Expr, scope: Scope): Expr[] {
  const search = (type: Type): Expr | undefined => findImplicit(type, scope, value.at, 1);
  return [...candidates(scope, [value.type], value.at)].flatMap(
    (each) => instantiate(each, value, () => true, search, value.at) ?? [],
  );
}
