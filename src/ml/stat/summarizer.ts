// Column statistics as an aggregate, for use in `select` and `groupBy().agg()`.
import { SparkError } from '../../engine/spark-error.ts';
import { Column, lit, syntaxOf, type ColumnLike } from '../../sql/api/column.ts';
import { call } from '../../sql/expressions/syntax.ts';
import { constant, folding } from '../../sql/functions/declaration.ts';
import { defineFunction } from '../../sql/functions/registry.ts';
import { DOUBLE, field, LONG, STRING, structOf, type DataType } from '../../sql/types/data-type.ts';
import { packBlock, sizeMismatch, type Instance } from '../data/block.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { summarise, type ColumnSummary } from './column-summary.ts';
import { mergeMoments, momentsOf, type Moments } from './moments.ts';

const METRICS = ['mean', 'sum', 'variance', 'std', 'count', 'numNonZeros', 'max', 'min', 'normL1', 'normL2'] as const;
type Metric = (typeof METRICS)[number];

const WHERE = "Summarizer's column";
/** Rows wait until there are this many, to be summarised as a block. */
const BLOCK_ROWS = 1024;

interface State {
  moments: Moments | null;
  waiting: Instance[];
}

function merged(a: Moments | null, b: Moments | null): Moments | null {
  if (a && b && a.mean.length !== b.mean.length) throw sizeMismatch(a.mean.length - 1, b.mean.length - 1, WHERE);
  return a && b ? mergeMoments(b, a) : (a ?? b);
}

/** Leaves the state as it is. */
function settle({ moments, waiting }: State): Moments | null {
  const [block] = packBlock({ features: WHERE, weight: 'the weights', allowsNaN: true })(waiting);
  return merged(moments, block.rows > 0 ? momentsOf(block) : null);
}

const typeOf = (metric: string): DataType => (metric === 'count' ? LONG : VECTOR);
const valueOf = (summary: ColumnSummary, metric: string) =>
  summary[metric.replace('NonZ', 'Nonz') as keyof ColumnSummary];

/** The third argument is one metric's name, or `struct` and then those of a struct's fields. */
defineFunction('aggregate_metrics', {
  help: 'Statistics of each entry of a column of vectors.',
  signature: 'col, weight, metrics: value',
  takes: [VECTOR, DOUBLE, STRING],
  text: ([features, weight, metrics], name) =>
    metrics.includes(' ') ? `${name}(${features}, ${weight})` : `${metrics}(${features})`,
  returns(args) {
    const [first, ...fields] = constant<string>(args[2]).split(' ');
    return first === 'struct' ? structOf(fields.map((name) => field(name, typeOf(name), false))) : typeOf(first);
  },
  fold({ args }) {
    const [first, ...fields] = constant<string>(args[2]).split(' ');
    return folding<State>({
      zero: () => ({ moments: null, waiting: [] }),
      add: (state, features: unknown, weight: number) =>
        state.waiting.push({ features, weight }) < BLOCK_ROWS ? state : { moments: settle(state), waiting: [] },
      merge: (a, b) => ({ moments: merged(settle(a), settle(b)), waiting: [] }),
      result(state) {
        const moments = settle(state);
        const summary = moments && summarise(moments);
        return summary && (first === 'struct' ? fields.map((name) => valueOf(summary, name)) : valueOf(summary, first));
      },
    });
  },
});

const aggregate =
  (metrics: string) =>
  (features: ColumnLike, weight: ColumnLike = lit(1).cast('double')) =>
    new Column(call('aggregate_metrics', syntaxOf(features), syntaxOf(weight), lit(metrics).syntax));

type Summarise = ReturnType<typeof aggregate>;

export const Summarizer = {
  ...(Object.fromEntries(METRICS.map((metric) => [metric, aggregate(metric)])) as Record<Metric, Summarise>),

  /** Several statistics at once, as the fields of a struct. */
  metrics(...metrics: Metric[]): { summary: Summarise } {
    const unknown = metrics.find((metric) => !METRICS.includes(metric));
    if (unknown) throw new SparkError(`Summarizer has no metric ${unknown}. It has ${METRICS.join(', ')}.`);
    return { summary: aggregate(`struct ${metrics.join(' ')}`) };
  },
};
