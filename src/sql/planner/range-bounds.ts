import type { Application } from '../../engine/driver/application.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { JobLabel } from '../../engine/scheduler/messages.ts';
import type { Attribute } from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { sampleKeys, type Dealing } from '../operators/shuffle.ts';
import { rowComparator } from '../operators/row-order.ts';
import { sortOrder } from '../operators/sort.ts';

const SAMPLES_PER_PARTITION = 100;

/** Samples the keys in a job, and cuts them where the weight of the rows so far reaches each partition's share. */
export async function withBounds(
  dealing: Dealing,
  parent: RddNode,
  input: Attribute[],
  application: Application,
  label: JobLabel,
): Promise<Dealing> {
  const size = Math.ceil(
    (Math.min(dealing.partitions * SAMPLES_PER_PARTITION, 1e6) * 3) / Math.max(1, parent.numPartitions),
  );
  const samples = await application.runJob(parent, sampleKeys(dealing.keys, input, size), {
    ...label,
    isSampling: true,
  });
  const keys = Batch.concat(
    samples.map((sample) => Batch.unpack(sample.keys)),
    dealing.keys.length,
  );
  const weights = samples.flatMap(({ count, keys: { length } }) => new Array<number>(length).fill(count / length));
  const wanted = Math.min(dealing.partitions, keys.length);
  const share = samples.reduce((sum, { count }) => sum + count, 0) / wanted;
  const compare = rowComparator(dealing, keys.slots);
  const bounds: number[] = [];
  let weight = 0;
  for (const row of sortOrder(keys, dealing)) {
    weight += weights[row];
    const isNew = bounds.length === 0 || compare(row, bounds[bounds.length - 1]) > 0;
    if (isNew && weight >= share * (bounds.length + 1) && bounds.length + 1 < wanted) bounds.push(row);
  }
  return { ...dealing, partitions: bounds.length + 1, bounds: keys.pick(new Int32Array(bounds)).pack() };
}
