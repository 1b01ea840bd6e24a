// Summaries of a distribution that take bounded memory.
import { illegalArgument } from '../errors.ts';
import type { Expr } from '../expressions/expression.ts';
import { arrayOf, BINARY, DOUBLE, FLOAT, INT, isIntegral, LONG, STRING, type DataType } from '../types/data-type.ts';
import type { Long } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { constant, exactly, family, folding, type Declaration } from './declaration.ts';
import { cumulativeShares, emptyKll, kllBytes, LAYOUTS, mergeKll, readKll, type Kll } from './kll.ts';

const USUAL_K = 200;

function sizeIn(arg?: Expr): number {
  const k = arg ? constant<number>(arg) : USUAL_K;
  if (k >= 8 && k <= 65_535) return k;
  throw illegalArgument('KLL_SKETCH_K_OUT_OF_RANGE', `k must be from 8 to 65535, but is ${k}.`);
}

function quantileOf(sketch: Kll, rank: Long): Long {
  if (rank >= 0 && rank <= 1) return cumulativeShares(sketch).find(([, share]) => share >= rank)?.[0] as Long;
  throw illegalArgument('KLL_SKETCH_INVALID_QUANTILE_RANGE', `A rank must be from 0 to 1, but is ${rank}.`);
}

const rankOf = (sketch: Kll, value: Long): number =>
  cumulativeShares(sketch).findLast(([item]) => item <= value)?.[1] ?? 0;

const summaryOf = ({ k, count, levels, min, max }: Kll): string =>
  `KLL sketch: K ${k}, N ${count}, levels ${levels.length}, retained items ${levels.flat().length}, min ${min}, max ${max}`;

type KllName = 'merge_agg' | `sketch_${'agg' | 'merge' | 'to_string' | 'get_n' | 'get_quantile' | 'get_rank'}`;

function kllFunctions<Suffix extends keyof typeof LAYOUTS>(
  suffix: Suffix,
  type: DataType,
): Record<`kll_${KllName}_${Suffix}`, Declaration> {
  const read = (bytes: Uint8Array): Kll => readKll(bytes, LAYOUTS[suffix]);
  const write = (sketch: Kll): Uint8Array => kllBytes(sketch, LAYOUTS[suffix]);
  const aggregate = (help: string, add: (sketch: Kll, value: never) => Kll): Declaration => ({
    help,
    signature: 'col, k?: value',
    returns: ([, k]) => (sizeIn(k), BINARY),
    nullable: false,
    fold: ({ args }) => folding<Kll>({ zero: () => emptyKll(sizeIn(args[1])), add, merge: mergeKll, result: write }),
  });
  const asking = (
    help: string,
    name: string,
    takes: DataType,
    returns: DataType,
    ask: typeof quantileOf,
  ): Declaration => ({
    help: `${help} Given an array, it gives one.`,
    signature: `sketch, ${name}`,
    takes: ([, asked]) => [BINARY, asked.type.kind === 'array' ? arrayOf(takes) : takes],
    returns: ([, asked]) => (asked.type.kind === 'array' ? arrayOf(returns, false) : returns),
    nullable: true,
    run(bytes: Uint8Array, asked: Long | Long[]): Value {
      const sketch = read(bytes);
      if (sketch.count === 0) return null;
      return Array.isArray(asked) ? asked.map((each) => ask(sketch, each)) : ask(sketch, asked);
    },
  });
  const ofSketch = (help: string, returns: DataType, get: (sketch: Kll) => Value): Declaration => ({
    help,
    signature: 'col',
    takes: [BINARY],
    returns,
    run: (bytes: Uint8Array) => get(read(bytes)),
  });
  const declarations: Record<KllName, Declaration> = {
    sketch_agg: {
      ...aggregate(`A KLL sketch of ${suffix} values.`, (sketch, value: Long) =>
        Number.isNaN(value) ? sketch : mergeKll(sketch, { count: 1, levels: [[value]], min: value, max: value }),
      ),
      takes: ([value]) => [
        exactly(value, type, (given) =>
          type === LONG ? isIntegral(given) : given.kind === 'float' || given.kind === type.kind,
        ),
        INT,
      ],
    },
    merge_agg: {
      ...aggregate('One KLL sketch from many.', (sketch, bytes: Uint8Array) => mergeKll(sketch, read(bytes))),
      takes: [BINARY, INT],
    },
    sketch_merge: {
      help: 'One KLL sketch from two.',
      signature: 'left, right',
      takes: [BINARY],
      run: (left: Uint8Array, right: Uint8Array) => write(mergeKll(read(left), read(right))),
    },
    sketch_to_string: ofSketch("A summary of a KLL sketch, in other words than Spark's.", STRING, summaryOf),
    sketch_get_n: ofSketch('How many values a KLL sketch has seen.', LONG, ({ count }) => count),
    sketch_get_quantile: asking('The value at a rank, from 0 to 1, in a KLL sketch.', 'rank', DOUBLE, type, quantileOf),
    sketch_get_rank: asking(
      "The share of a KLL sketch's values that do not exceed one.",
      'quantile',
      type,
      DOUBLE,
      rankOf,
    ),
  };
  const named = Object.entries(declarations).map(([name, declaration]) => [`kll_${name}_${suffix}`, declaration]);
  return Object.fromEntries(named);
}

export const SKETCHES = family({
  ...kllFunctions('bigint', LONG),
  ...kllFunctions('double', DOUBLE),
  ...kllFunctions('float', FLOAT),
});
