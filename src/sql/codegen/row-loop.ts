// Compiles a loop over a batch's rows, once for each way in which its columns are stored.
import type { Vector } from '../columns/vector.ts';
import type { Attribute } from '../expressions/expression.ts';
import { Emitter } from './emitter.ts';

/** Generated code, and the values that it refers to. */
export interface Program<Compiled> {
  text: string;
  /** Some functions keep state for a partition, so each task instantiates the program anew. */
  instantiate(partition: number): Compiled;
}

export interface LoopBody {
  /** They run once, before the loop. */
  prelude?: string[];
  statements: string[];
  result?: string;
}

/** `vectors` are the columns of the input. Those that the loop does not read may be missing. */
export type Loop<Args extends unknown[], Result> = (
  vectors: readonly Vector[],
  length: number,
  ...args: Args
) => Result;

type Compiled = (length: number, columns: unknown[], masks: unknown[], ...args: unknown[]) => unknown;
type Factory = (...helpers: unknown[]) => Compiled;

const MOST_REMEMBERED = 1000;
/** The same text gives the same function, so that it stays optimised from one task to the next. */
const factories = new Map<string, Factory>();

function factoryOf(helpers: string[], text: string): Factory {
  const key = `${helpers}\n${text}`;
  if (factories.size > MOST_REMEMBERED) factories.clear();
  if (!factories.has(key)) factories.set(key, new Function(...helpers, `'use strict'; return ${text};`) as Factory);
  return factories.get(key) as Factory;
}

function textOf(emitter: Emitter, parameters: string[], { prelude = [], statements, result }: LoopBody): string {
  const { ordinals, masked, temporaries } = emitter;
  return [
    `(${['length', 'columns', 'masks', ...parameters].join(', ')}) => {`,
    ...ordinals.map(
      (ordinal, at) =>
        `  const column${at} = columns[${at}]${masked.includes(ordinal) ? `, isNull${at} = masks[${at}]` : ''};`,
    ),
    ...prelude.map((statement) => `  ${statement}`),
    '  for (let row = 0; row < length; row++) {',
    ...(temporaries.length > 0 ? [`    let ${temporaries.join(', ')};`] : []),
    ...statements.map((statement) => `    ${statement}`),
    '  }',
    ...(result ? [`  return ${result};`] : []),
    '}',
  ].join('\n');
}

/** Numbers stay typed, beside their mask. Anything else is read as plain values. */
function readable(vector: Vector): Pick<Vector, 'storage' | 'isNull'> {
  return vector.isTyped ? vector.dense : { storage: vector.values, isNull: null };
}

/** A loop that has seen one kind of array only is compiled for it, so each mix of kinds gets a copy of the loop. */
export function rowLoop<Args extends unknown[], Result = void>(
  input: readonly Attribute[],
  parameters: string[],
  write: (emitter: Emitter) => LoopBody,
): Program<Loop<Args, Result>> {
  const textWith = (emitter: Emitter): string => textOf(emitter, parameters, write(emitter));
  const plain = new Emitter(input, []);
  const [text, { ordinals, helpers }] = [textWith(plain), plain];
  return {
    text: [...plain.numbers, text].join('\n'),
    instantiate(partition) {
      const [values, copies] = [Array.from(helpers.values(), (make) => make(partition)), new Map<string, Compiled>()];
      return (vectors, length, ...args) => {
        const columns = ordinals.map((ordinal) => readable(vectors[ordinal]));
        const kinds = columns.map(({ storage, isNull }) => storage.constructor.name + (isNull ? '?' : '')).join(' ');
        if (!copies.has(kinds)) {
          const masked = ordinals.filter((_, at) => columns[at].isNull);
          const own = masked.length > 0 ? textWith(new Emitter(input, masked)) : text;
          copies.set(kinds, factoryOf([...helpers.keys()], `/* ${kinds} */ ${own}`)(...values));
        }
        const [storages, masks] = [columns.map(({ storage }) => storage), columns.map(({ isNull }) => isNull)];
        return (copies.get(kinds) as Compiled)(length, storages, masks, ...args) as Result;
      };
    },
  };
}
