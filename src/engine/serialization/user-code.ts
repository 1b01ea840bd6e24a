import type { ShippedFunction } from '../events/schema.ts';
import { originOf, setOrigin } from './origins.ts';
import { remainder, REMAINDER } from './remainder.ts';
import { evaluateAt } from './sites.ts';

/** What a shipped class's text extends, in place of the expression that the user wrote. */
export const SUPERCLASS = '$superclass$';
/** What a shipped arrow function's text says in place of `this`. */
export const CAPTURED_THIS = '$this$';
/** The one property of a cell. */
export const CELL_KEY = '$';

/** A variable that a function uses and does not declare. */
export interface Capture {
  name: string;
  /** Several functions may assign to it, so they share a cell, and the text says `name.$`. */
  cell?: boolean;
  /** A class needs it to be defined, for a computed key. */
  early?: boolean;
  assigned?: boolean;
  mutations?: Mutation[];
}

/** A change to something reached from a variable. In `path`, null stands for a key that is computed. */
export interface Mutation {
  path: (string | null)[];
  /** By a method such as `push` or `add`, which is a change only if the receiver is a collection. */
  byMethod: boolean;
}

/** What the compiler knows of one function or class in the user's text. Plain JSON. */
export interface UserCode {
  source: number;
  range: ShippedFunction['range'];
  /** An expression, free of types and instrumentation, whose lines are the user's from the start of `range`. */
  text: string;
  captures: Capture[];
  isClass?: boolean;
  /** Why it cannot be shipped. */
  refusal?: string;
  /** A `#private` member, which keeps instances of this class from being copied. */
  privateMember?: string;
}

/** A function or class of the user's, with a way into the variables that it closes over. */
export interface Closure {
  kind: 'closure';
  code: UserCode;
  /** Throws while the variable is in its dead zone. */
  read(capture: number): unknown;
  /** Only in driver code, whose variables are not in cells yet. */
  write?(capture: number, value: unknown): void;
}

export function markClosure(target: object, closure: Closure): void {
  setOrigin(target, closure);
  if (!closure.code.isClass) return;
  for (const owner of [target, Reflect.get(target, 'prototype') as object]) {
    for (const key of Reflect.ownKeys(owner)) {
      const descriptor: Record<string, unknown> = { ...Object.getOwnPropertyDescriptor(owner, key) };
      for (const slot of ['value', 'get', 'set'] as const) {
        const member = descriptor[slot];
        if (member === Object(member) && !originOf(member as object)) {
          setOrigin(member as object, { kind: 'member', owner, key, slot });
        }
      }
    }
  }
}

/** A fresh set of a function's captured variables. */
export interface Environment {
  define(superclass?: unknown): object;
  read(capture: number): unknown;
  assign(values: unknown[]): void;
}

/** Kept for the life of the thread, so that optimised code outlives tasks and jobs. */
const factories = new Map<string, () => Environment>();

/** The `dead` captures are declared and never initialised, so that using one throws as it would on the driver. */
export function createEnvironment(code: UserCode, dead: readonly number[]): Environment {
  const names = code.captures.map(({ name }) => name);
  const key = `${code.source} ${code.range[0]} ${names} ${dead} ${code.text}`;
  let factory = factories.get(key);
  if (!factory) {
    const declarations = names.map((name, i) => `${dead.includes(i) ? 'let' : 'var'} ${name};`);
    const reads = names.map((name, i) => `case ${i}: return ${name};`);
    const assignments = names.map((name, i) => (dead.includes(i) ? '' : `${name} = $values$[${i}];`));
    const define = evaluateAt(
      { source: code.source, line: code.range[0] },
      `(${REMAINDER}) => () => { return { define: (${SUPERCLASS}) => (${code.text}),
        read($index$) { switch ($index$) { ${reads.join('')} } },
        assign($values$) { ${assignments.join('')} } }; ${declarations.join('')} }`,
    ) as (operator: typeof remainder) => () => Environment;
    factories.set(key, (factory = define(remainder)));
  }
  return factory();
}
