import type { PartitionerInfo } from '../../engine/events/schema.ts';
import { checkPartitionCount, type RddNode } from '../../engine/lineage/rdd-node.ts';
import { registerNames, SHIP_AS } from '../../engine/serialization/index.ts';
import { keysEqual } from '../keys/equality.ts';
import { compareKeys } from '../keys/ordering.ts';
import { Partitioner } from '../keys/partitioner.ts';
import { preview } from '../records/preview.ts';
import { sampleKeys, type KeySample } from '../tasks/actions.ts';
import { Call } from './call.ts';
import { Deferred, type RddPlan } from './deferred.ts';

const SAMPLES_PER_PARTITION = 20;
const MOST_SAMPLES = 1e6;

/** Samples each partition, and again those too large for their first sample to stand for them. */
async function sample(call: Call, node: RddNode, partitions: number): Promise<KeySample[]> {
  const label = { ...call.jobLabel, isSampling: true };
  const wanted = Math.min(SAMPLES_PER_PARTITION * partitions, MOST_SAMPLES);
  const each = Math.ceil((3 * wanted) / node.numPartitions);
  const samples = await call.application.runJob(node, sampleKeys(call.caller, each, node.id), label);
  const fraction = Math.min(1, wanted / samples.reduce((sum, { count }) => sum + count, 0));
  const shares = samples.map(({ count }) => Math.ceil(fraction * count));
  const large = [...shares.keys()].filter((partition) => shares[partition] > each);
  if (large.length === 0) return samples;
  const again = await call.application.runJob(node, sampleKeys(call.caller, shares, node.id + 1), label, large);
  large.forEach((partition, at) => (samples[partition] = again[at]));
  return samples;
}

/** Distinct keys that cut the sample into parts of about equal weight. */
function chooseBounds(samples: KeySample[], partitions: number): unknown[] {
  const candidates = samples
    .flatMap(({ count, keys }) => keys.map((key) => ({ key, weight: Math.fround(count / keys.length) })))
    .sort((a, b) => compareKeys(a.key, b.key));
  const parts = Math.min(partitions, candidates.length);
  const share = candidates.reduce((sum, { weight }) => sum + weight, 0) / parts;
  const bounds: unknown[] = [];
  let [passed, target] = [0, share];
  for (const { key, weight } of candidates) {
    passed += weight;
    if (bounds.length === parts - 1) break;
    if (passed < target || (bounds.length > 0 && compareKeys(key, bounds.at(-1)) <= 0)) continue;
    bounds.push(key);
    target += share;
  }
  return bounds;
}

/** A range partitioner as tasks get it, with its bounds known. */
class KeyRanges extends Partitioner {
  readonly numPartitions: number;
  readonly bounds: unknown[];
  readonly ascending: boolean;

  constructor(bounds: unknown[], ascending: boolean) {
    super();
    this.numPartitions = bounds.length + 1;
    this.bounds = bounds;
    this.ascending = ascending;
  }

  getPartition(key: unknown): number {
    const { bounds } = this;
    let low = 0;
    for (let high = bounds.length; low < high;) {
      const middle = (low + high) >> 1;
      if (compareKeys(key, bounds[middle]) > 0) low = middle + 1;
      else high = middle;
    }
    return this.ascending ? low : bounds.length - low;
  }
}
registerNames('rdd', { KeyRanges });

/**
 * Cuts the keys into ranges that hold about as many records each. Making one runs a job that samples the keys,
 * and with few distinct keys it makes fewer partitions than were asked for.
 */
export class RangePartitioner extends Partitioner {
  /** @internal */
  readonly ranges: Deferred<KeyRanges>;

  constructor(partitions: number, rdd: object, ascending?: boolean);
  /** @internal */
  constructor(partitions: number | undefined, rdd: { plan: RddPlan }, ascending: boolean, call: Call);
  constructor(partitions: number | undefined, rdd: object, ascending = true, sortCall?: Call) {
    super();
    const { plan } = rdd as { plan: RddPlan };
    const call = sortCall ?? Call.begin(plan.application, 'RangePartitioner');
    const known = partitions ?? (plan.isSettled ? plan.value.numPartitions : undefined);
    const unbounded = (): KeyRanges => new KeyRanges([], ascending);
    const build = (): KeyRanges | Promise<KeyRanges> => {
      const count = known ?? plan.value.numPartitions;
      if (count <= 1) return unbounded();
      return sample(call, plan.value, count).then((samples) => new KeyRanges(chooseBounds(samples, count), ascending));
    };
    const needsNoJob = known !== undefined && checkPartitionCount(known) <= 1;
    this.ranges = needsNoJob ? Deferred.define(call, [], unbounded) : Deferred.inTurn(call, build);
  }

  get numPartitions(): number {
    return this.ranges.value.numPartitions;
  }

  getPartition(key: unknown): number {
    return this.ranges.value.getPartition(key);
  }

  override equals(other: unknown): boolean {
    return other instanceof RangePartitioner && keysEqual({ ...this.ranges.value }, { ...other.ranges.value });
  }

  /** @internal */
  override describe(): PartitionerInfo {
    const { bounds, ascending, numPartitions: partitions } = this.ranges.value;
    return {
      kind: 'range',
      partitions,
      label: `range(${partitions})`,
      bounds: bounds.map(preview),
      descending: !ascending,
    };
  }

  /** @internal */
  [SHIP_AS](): unknown {
    return this.ranges.value;
  }
}
