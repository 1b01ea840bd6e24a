// Chooses among the methods of one name.
import { ScalaError } from '../scala-error.ts';
import type { Term } from '../syntax/tree.ts';
import {
  applySymbol,
  asOneTuple,
  assignArguments,
  isImplicitList,
  needsArguments,
  takesFunction,
  takesTypeArguments,
  type Call,
} from './application.ts';
import { weaklyConforms } from './relations.ts';
import type { TermSymbol } from './symbols.ts';
import type { Expr, Use } from './typed.ts';
import { argumentsOf, mapType, nameOf, UNKNOWN, type Type } from './types.ts';

function couldBe(arg: Term, type: Type): boolean {
  if (arg.kind !== 'lambda' && arg.kind !== 'cases') return true;
  if (!takesFunction(type)) return type.kind !== 'class' || nameOf(type) === 'Any';
  return arg.kind === 'cases' || arg.params.length === argumentsOf(type).length - 1;
}

/** Whether the number, the names and the look of the arguments suit the method. */
function hasShape(symbol: TermSymbol, { lists, typeArgs }: Call, allowsTuples: boolean): boolean {
  const paramLists = symbol.paramLists();
  if (!takesTypeArguments(symbol, typeArgs.length)) return false;
  if (paramLists.length === 0 || isImplicitList(paramLists[0])) return allowsTuples || !lists[0]?.length;
  return paramLists.every((params, index) => {
    const args = lists[index];
    if (!args || isImplicitList(params)) return !needsArguments(params);
    const assigned = assignArguments(symbol, params, allowsTuples ? asOneTuple(params, args) : args);
    return (
      typeof assigned !== 'string' && assigned.every((each, at) => each.every((arg) => couldBe(arg, params[at].type())))
    );
  });
}

/** A program's overloads, the most specific first. The library's are declared in that order. */
function bySpecificity(symbols: TermSymbol[]): TermSymbol[] {
  if (symbols.every(({ origin }) => origin)) return symbols;
  const typesOf = (symbol: TermSymbol): Type[] => (symbol.paramLists()[0] ?? []).map((param) => param.type());
  const open = (type: Type): Type => mapType(type, () => UNKNOWN);
  const isAsSpecific = (a: TermSymbol, b: TermSymbol): boolean =>
    typesOf(a).every((type, at) => weaklyConforms(type, open(typesOf(b)[at] ?? UNKNOWN)));
  const isLoose = (symbol: TermSymbol): boolean =>
    (symbol.paramLists()[0] ?? []).some((param) => param.hasDefault || param.mode === 'repeated');
  const score = (symbol: TermSymbol): number =>
    symbols.filter((other) => isAsSpecific(symbol, other)).length - Number(isLoose(symbol)) / 2;
  return symbols.toSorted((a, b) => score(b) - score(a));
}

/** Types once the arguments that need no hint, so that nested calls are not typed again for each overload. */
function typePlainArguments({ lists, scope }: Call): Map<Term, Expr> {
  const typed = new Map<Term, Expr>();
  for (const arg of lists[0] ?? []) {
    if (['lambda', 'cases', 'assign', 'spread', 'eta'].includes(arg.kind)) continue;
    try {
      const expr = scope.infer(arg);
      const isVague = argumentsOf(expr.type).some((type) => nameOf(type) === 'Nothing');
      if (!isVague && !(arg.kind === 'name' && expr.kind === 'use' && expr.symbol.kind === 'def')) typed.set(arg, expr);
    } catch (error) {
      if (!(error instanceof ScalaError)) throw error;
    }
  }
  return typed;
}

export function applyOverloads(symbols: TermSymbol[], call: Call): [Use, Term[][]] {
  if (symbols.length === 1) return applySymbol(symbols[0], call);
  const exact = symbols.filter((symbol) => hasShape(symbol, call, false));
  // Failing that, several arguments are one tuple, or else they are for what the method gives.
  const loose = symbols.filter((symbol) => hasShape(symbol, call, true));
  const tupled = loose.filter((symbol) => !symbol.paramLists().every(isImplicitList));
  const suitable = [exact, tupled].find(({ length }) => length > 0) ?? loose;
  if (suitable.length <= 1) return applySymbol(suitable[0] ?? symbols[0], call);
  const typed = typePlainArguments(call);
  const errors: ScalaError[] = [];
  for (const symbol of bySpecificity(suitable)) {
    try {
      return applySymbol(symbol, { ...call, typed });
    } catch (error) {
      if (!(error instanceof ScalaError)) throw error;
      errors.push(error);
    }
  }
  // The overload that got furthest is the likeliest to have been meant.
  throw errors.reduce((best, error) => (error.at > best.at ? error : best));
}
