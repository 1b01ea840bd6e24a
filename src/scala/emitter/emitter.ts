// What the parts of the emitter share. They call each other through it.
import { isFresh } from '../syntax/build.ts';
import { classOf } from '../typer/members.ts';
import type { ClassSymbol, TermSymbol } from '../typer/symbols.ts';
import type { Definition, Expr, Statement } from '../typer/typed.ts';
import { Blocking } from './blocking.ts';
import { Names } from './names.ts';
import type { Output } from './output.ts';

/** What is known of the sources that have been compiled so far. */
export class Memory {
  readonly names = new Names();
  readonly blocking = new Blocking();
  /** Local Doubles that are held as bare numbers. */
  readonly bare = new Set<TermSymbol>();
  /** The objects that have nothing to initialise. */
  readonly inert = new Set<ClassSymbol>();
  /** Methods outside any class, whose captures are those of whoever calls them. */
  readonly localMethods = new Map<TermSymbol, Definition>();
}

/** One JavaScript function, while its body is written. */
export interface Frame {
  wait: 'await' | 'yield' | undefined;
  temporaries: string[];
  /** Set if it is the body of a method, which `return` can leave directly. */
  method?: TermSymbol;
  /** Set once a call of the method in its own last place has become a jump. */
  loops?: boolean;
}

/** Where the value of a statement goes. */
export interface Destination {
  take(value: Expr): string;
  /** The statement is the last of its function, outside any `try`. */
  isLast?: boolean;
}

export interface Emitter extends Memory {
  out: Output;
  frame: Frame;
  /** The classes whose `this` is at hand. */
  selves: ClassSymbol[];
  /** The methods that a nested function returns from. */
  leftFromInside: Set<TermSymbol>;
  /** An expression that needs no brackets around it. */
  value(expr: Expr): string;
  /** As `value`, but a Double or a Float is a bare number. */
  number(expr: Expr): string;
  statement(expr: Expr, to: Destination): string;
  statements(statements: Statement[]): string;
}

export const discarding = (emitter: Emitter): Destination => ({
  take: (value) => (value.kind === 'literal' ? '' : `${emitter.value(value)};`),
});

export const returning = (emitter: Emitter): Destination => ({
  take: (value) => `return (${emitter.value(value)});`,
  isLast: true,
});

export function temporary({ frame, names }: Emitter): string {
  const name = names.fresh();
  frame.temporaries.push(name);
  return name;
}

export const waiting = ({ frame }: Emitter, code: string): string => (frame.wait ? `(${frame.wait} (${code}))` : code);

/** The statements of a function. If it may wait, they are run as a generator. */
export function functionBody(
  emitter: Emitter,
  blocks: boolean,
  write: (frame: Frame) => string,
  method?: TermSymbol,
): string {
  const outer = emitter.frame;
  const frame: Frame = (emitter.frame = { wait: blocks ? 'yield' : undefined, temporaries: [], method });
  const text = write(frame);
  emitter.frame = outer;
  const body = (frame.temporaries.length > 0 ? `let ${frame.temporaries};` : '') + text;
  return blocks ? `return ${emitter.out.helper('proceed')}(function* () {${body}});` : body;
}

export const selfName = ({ id }: ClassSymbol): string => `this$${id}`;
/** What a class extends, with its traits mixed in. */
export const baseName = ({ id }: ClassSymbol): string => `base$${id}`;
/** What starts an object, and holds its instance. */
export const holderName = ({ id }: ClassSymbol): string => `object$${id}`;

/** Tells an RDD, a DataFrame or a shared variable its name, for the picture. The comma keeps `compile/` from doing so too. */
export function withName({ out }: Emitter, symbol: TermSymbol, code: string): string {
  const classes = classOf(symbol.type())?.symbol.linearization() ?? [];
  const takesName = classes.some(({ origin, name }) => origin?.isNative || name === 'EnumerationValue');
  return takesName && !isFresh(symbol.name)
    ? `(0, ${out.helper('named')}(${code}, ${JSON.stringify(symbol.name)}))`
    : code;
}
