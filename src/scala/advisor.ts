// What the editor asks of the typer: faults, the type of a name, and the names that may follow.
import { withPhrases, type Phrased } from '../messages/phrases.ts';
import { Compiler } from './compiler.ts';
import { declareFor } from './declarations/library.ts';
import { signatureText } from './replies.ts';
import { rootCause, ScalaError } from './scala-error.ts';
import { isFresh } from './syntax/build.ts';
import { conversionsOf } from './typer/implicits.ts';
import { Inference } from './typer/inference.ts';
import { classOf, membersOf, seenFrom } from './typer/members.ts';
import type { Observer, Scope } from './typer/scope.ts';
import type { TermSymbol } from './typer/symbols.ts';
import type { Expr } from './typer/typed.ts';
import { typeText, type Type } from './typer/types.ts';

export interface Fault extends Phrased {
  at: number;
}

export interface Suggestion {
  name: string;
  isMethod: boolean;
  signature: string;
}

/** Stands at the cursor while the program is typed. No program has this name. */
const CURSOR = 'cursor$here';

async function observe(code: string, observer: Partial<Observer>): Promise<void> {
  await declareFor(code);
  try {
    new Compiler({ named() {}, missing() {}, failed() {}, ...observer }).typeFile(code);
  } catch (error) {
    if (!(error instanceof ScalaError)) throw error;
  }
}

/** Without an observer the typer stops at the first fault, and tries each overload in earnest. */
export async function check(code: string): Promise<Fault | null> {
  await declareFor(code);
  try {
    new Compiler().compileFile(code);
    return null;
  } catch (error) {
    if (!(error instanceof ScalaError)) throw error;
    const { message, at } = rootCause(error, code);
    return { ...withPhrases(message), at };
  }
}

/** The name that starts at `start`, with its type there: `val counts: RDD[(String, Int)]`. */
export async function describe(code: string, start: number): Promise<string | null> {
  let text: string | null = null;
  const named = (at: number, symbol: TermSymbol, type: Type): void => {
    if (at !== start || !code.startsWith(symbol.name, at) || symbol.kind === 'object') return;
    text = `${symbol.kind} ${signatureText(symbol).replace(/: [^:]*$/, '')}: ${typeText(type)}`;
  };
  await observe(code, { named });
  return text;
}

function suggestion(symbol: TermSymbol, receiver?: Expr): Suggestion | [] {
  const { name, kind, receiverType, typeParams } = symbol;
  if (isFresh(name) || name === 'this' || !/^\w/.test(name) || (symbol.is('implicit') && symbol.origin)) return [];
  const inference = new Inference(typeParams, [], (type) => seenFrom(receiver?.type, symbol, type));
  const required = receiverType && inference.open(receiverType);
  if (required && receiver && !inference.accept(receiver.type, required)) return [];
  if (required) inference.settle([required]);
  try {
    return { name, isMethod: kind === 'def', signature: signatureText(symbol, (type) => inference.open(type)) };
  } catch (error) {
    // Its own definition has a fault.
    if (error instanceof ScalaError) return { name, isMethod: kind === 'def', signature: name };
    throw error;
  }
}

function membersOffered(value: Expr, scope: Scope): Suggestion[] {
  return [value, ...conversionsOf(value, scope)].flatMap((receiver) => {
    const names = (classOf(receiver.type)?.symbol.linearization() ?? []).flatMap(({ terms }) => [...terms.keys()]);
    return names.flatMap((name) => membersOf(receiver.type, name).flatMap((member) => suggestion(member, receiver)));
  });
}

function namesOffered(scope: Scope, at: number): Suggestion[] {
  return [...scope.chain()]
    .flatMap((each) => each.ownNames(false))
    .flatMap((name) => {
      const { symbols: [symbol] = [], receiver } = scope.findTerm(name, at) ?? {};
      return symbol ? suggestion(symbol, receiver) : [];
    });
}

/** The brackets that the text leaves open, closed. */
function closings(text: string): string {
  const open: string[] = [];
  for (const [token] of text.matchAll(/\/\/.*|"(?:\\.|[^"\\\n])*"|'.'|[()[\]{}]/g)) {
    if ('([{'.includes(token)) open.push(')]}'['([{'.indexOf(token)]);
    else if (token.length === 1) open.pop();
  }
  return open.reverse().join('');
}

/** What may stand between `start` and `end`, where the user is typing a name. */
export async function complete(code: string, start: number, end: number): Promise<Suggestion[]> {
  let found: Suggestion[] | undefined;
  const missing = (name: string, scope: Scope, receiver?: Expr): void => {
    if (name === CURSOR) found ??= receiver ? membersOffered(receiver, scope) : namesOffered(scope, start);
  };
  const before = code.slice(0, start) + CURSOR;
  // A line that is being typed often leaves the rest unreadable.
  for (const rest of [code.slice(end), closings(before)]) if (!found) await observe(before + rest, { missing });
  return [...new Map(found?.toReversed().map((each) => [each.name, each])).values()];
}
