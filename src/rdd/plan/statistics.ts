import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { checkNumber, StatCounter } from '../stat-counter.ts';
import type { Caller } from '../records/blame.ts';
import { action } from '../tasks/actions.ts';
import type { Call } from './call.ts';

const summarize = action('stats', (records, caller: Caller) => {
  const stats = new StatCounter();
  records.drain({ operator: 'each', fn: (value: unknown) => stats.merge(checkNumber(value)), caller });
  return stats;
});

export async function statsOf(call: Call, node: RddNode): Promise<StatCounter> {
  return (await call.runJob(node, summarize(call.caller))).reduce((all, each) => all.merge(each), new StatCounter());
}

/** Each bucket includes its lower edge, and the last its upper edge too. */
const countBuckets = action('countBuckets', (records, caller: Caller, edges: number[]) => {
  const counts: number[] = new Array(edges.length - 1).fill(0);
  const fn = (record: unknown): void => {
    const value = checkNumber(record);
    if (!(value >= edges[0] && value <= edges[counts.length])) return;
    let low = 0;
    for (let high = counts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (value >= edges[middle]) low = middle;
      else high = middle - 1;
    }
    counts[low]++;
  };
  records.drain({ operator: 'each', fn, caller });
  return counts;
});

export async function countInBuckets(call: Call, node: RddNode, edges: number[]): Promise<number[]> {
  if (edges.length < 2) throw new SparkError('buckets array must have at least two elements');
  const partial = await call.runJob(node, countBuckets(call.caller, edges));
  return edges.slice(1).map((_, bucket) => partial.reduce((sum, counts) => sum + counts[bucket], 0));
}

export async function evenHistogram(call: Call, node: RddNode, buckets: number): Promise<[number[], number[]]> {
  const { min, max } = await statsOf(call, node);
  if (!Number.isFinite(max - min)) {
    throw new SparkError('Histogram on either an empty RDD or RDD containing +/-infinity or NaN');
  }
  const starts = Array.from(
    { length: min === max ? 1 : buckets },
    (_, bucket) => min + (bucket * (max - min)) / buckets,
  );
  const edges = [...starts, max];
  return [edges, await countInBuckets(call, node, edges)];
}
