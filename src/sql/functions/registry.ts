import { AGGREGATES } from './aggregates.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { ARRAYS } from './arrays.ts';
import { BITMAPS } from './bitmaps.ts';
import { BITWISE } from './bitwise.ts';
import { CIPHERS } from './ciphers.ts';
import { CONDITIONALS } from './conditionals.ts';
import { DATES } from './dates.ts';
import type { Declaration } from './declaration.ts';
import { DISTRIBUTIONS } from './distributions.ts';
import { ENCODINGS } from './encodings.ts';
import { FORMATTING } from './formatting.ts';
import { GENERATORS } from './generators.ts';
import { HASHES } from './hashes.ts';
import { HIGHER_ORDER } from './higher-order.ts';
import { INPUT_FILES } from './input-files.ts';
import { JOINING_AGGREGATES } from './joining-aggregates.ts';
import { JSON_CSV } from './json-csv.ts';
import { LANGUAGE } from './language.ts';
import { MAPS } from './maps.ts';
import { MATH } from './math.ts';
import { MISCELLANY } from './miscellany.ts';
import { MOMENTS } from './moments.ts';
import { NUMBER_PICTURES } from './number-pictures.ts';
import { ORDERED_SETS } from './ordered-sets.ts';
import { PATTERNS } from './patterns.ts';
import { PLANNED } from './planned.ts';
import { PREDICATES } from './predicates.ts';
import { RANKING } from './ranking.ts';
import { SEQUENCES } from './sequences.ts';
import { SKETCHES } from './sketches.ts';
import { STRINGS } from './strings.ts';
import { STRUCTS } from './structs.ts';
import { TEMPORAL_ARITHMETIC } from './temporal-arithmetic.ts';
import { TIMESTAMPS } from './timestamps.ts';
import { VARIANTS } from './variants.ts';
import { VOLATILE } from './volatile.ts';
import { XML } from './xml.ts';

/** Every function, by its main name. A new family is one more line here. */
export const FUNCTIONS = {
  ...AGGREGATES,
  ...ARITHMETIC,
  ...ARRAYS,
  ...BITMAPS,
  ...BITWISE,
  ...CIPHERS,
  ...CONDITIONALS,
  ...DATES,
  ...DISTRIBUTIONS,
  ...ENCODINGS,
  ...FORMATTING,
  ...GENERATORS,
  ...HASHES,
  ...HIGHER_ORDER,
  ...INPUT_FILES,
  ...JOINING_AGGREGATES,
  ...JSON_CSV,
  ...LANGUAGE,
  ...MAPS,
  ...MATH,
  ...MISCELLANY,
  ...MOMENTS,
  ...NUMBER_PICTURES,
  ...ORDERED_SETS,
  ...PATTERNS,
  ...PLANNED,
  ...PREDICATES,
  ...RANKING,
  ...SEQUENCES,
  ...SKETCHES,
  ...STRINGS,
  ...STRUCTS,
  ...TEMPORAL_ARITHMETIC,
  ...TIMESTAMPS,
  ...VARIANTS,
  ...VOLATILE,
  ...XML,
};

/** With aliases, as each is spelt in the APIs. */
export const FUNCTIONS_BY_NAME: ReadonlyMap<string, Declaration> = new Map(
  Object.entries<Declaration>(FUNCTIONS).flatMap(([name, declaration]) =>
    [name, ...(declaration.aliases?.split(' ') ?? [])].map((each) => [each, declaration] as const),
  ),
);

const byLowerCase = new Map(
  [...FUNCTIONS_BY_NAME].flatMap(([name, declaration]) =>
    [name.toLowerCase(), ...(declaration.sqlAliases?.split(' ') ?? [])].map((each) => [each, declaration] as const),
  ),
);

/** The names that SQL text can call. */
export const functionNames = (): string[] => [...byLowerCase.keys()].filter((name) => /^\w+$/.test(name));

export const findFunction = (name: string): Declaration | undefined => byLowerCase.get(name.toLowerCase());

/** The declaration behind a resolved call. */
export const declarationOf = ({ name }: { name: string }): Declaration => byLowerCase.get(name) as Declaration;

/** Adds a library's function. The driver and the executors must both have run this. */
export function defineFunction(name: string, declaration: Declaration): void {
  byLowerCase.set(name.toLowerCase(), declaration);
}
