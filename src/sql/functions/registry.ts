import { AGGREGATES } from './aggregates.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { CONDITIONALS } from './conditionals.ts';
import type { Declaration } from './declaration.ts';
import { GENERATORS } from './generators.ts';
import { PREDICATES } from './predicates.ts';
import { RANKING } from './ranking.ts';
import { STRUCTS } from './structs.ts';
import { TEMPORAL_ARITHMETIC } from './temporal-arithmetic.ts';
import { VOLATILE } from './volatile.ts';

/** Every function, by its main name. A new family is one more line here. */
export const FUNCTIONS = {
  ...AGGREGATES,
  ...ARITHMETIC,
  ...CONDITIONALS,
  ...GENERATORS,
  ...PREDICATES,
  ...RANKING,
  ...STRUCTS,
  ...TEMPORAL_ARITHMETIC,
  ...VOLATILE,
};

/** With aliases, as each is spelt in the APIs. */
export const FUNCTIONS_BY_NAME: ReadonlyMap<string, Declaration> = new Map(
  Object.entries<Declaration>(FUNCTIONS).flatMap(([name, declaration]) =>
    [name, ...(declaration.aliases?.split(' ') ?? [])].map((each) => [each, declaration] as const),
  ),
);

const byLowerCase = new Map([...FUNCTIONS_BY_NAME].map(([name, declaration]) => [name.toLowerCase(), declaration]));

export const findFunction = (name: string): Declaration | undefined => byLowerCase.get(name.toLowerCase());

/** The declaration behind a resolved call. */
export const declarationOf = ({ name }: { name: string }): Declaration => byLowerCase.get(name) as Declaration;

/** Adds a library's function. The driver and the executors must both have run this. */
export function defineFunction(name: string, declaration: Declaration): void {
  byLowerCase.set(name.toLowerCase(), declaration);
}
