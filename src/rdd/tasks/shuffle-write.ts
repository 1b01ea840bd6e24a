// The map side of a shuffle: a partition's records go into one block for each reduce partition.
import type { Buckets, ShuffleWriter } from '../../engine/computation.ts';
import { LARGE_SAMPLE, SAMPLE_LIMIT } from '../../engine/events/records.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import { Grouping } from '../keys/grouping.ts';
import { hashCode } from '../keys/hash.ts';
import { HashPartitioner, type Partitioner } from '../keys/partitioner.ts';
import { encodeBatch, pickRows, recordAt, type RecordBatch, type PairBatch } from '../records/batch.ts';
import { blame, type Caller } from '../records/blame.ts';
import { preview } from '../records/preview.ts';
import type { Records } from '../records/records.ts';

/** How many records are followed through the shuffle: as many as their partition samples. */
const routedCount = (rows: number): number => (rows <= SAMPLE_LIMIT ? rows : LARGE_SAMPLE);

function toBuckets(
  batch: RecordBatch,
  targets: Int32Array,
  count: number,
  keys: unknown[],
  isHashed: boolean,
): Buckets {
  const grouping = new Grouping(targets, count);
  const records = Array.from({ length: count }, (_, target) => grouping.size(target));
  return {
    blocks: records.map((size, target) => (size > 0 ? encodeBatch(pickRows(batch, grouping.rowsOf(target))) : null)),
    records,
    routes: {
      partitions: Array.from(targets.subarray(0, routedCount(targets.length))),
      keys: keys.map(preview),
      // An object's hash may be the user's code, which tracing must not run again.
      hashes: isHashed && keys.every(isBuiltInKey) ? keys.map((key) => `${hashCode(key)}`) : [],
    },
  };
}

const isBuiltInKey = (key: unknown): boolean =>
  Array.isArray(key) ? key.every(isBuiltInKey) : typeof key !== 'object' || key === null;

function place(batch: PairBatch, partitioner: Partitioner, caller: Caller, rdd: number): Int32Array {
  const { keys } = batch;
  const count = partitioner.numPartitions;
  const targets = new Int32Array(keys.length);
  let row = 0;
  try {
    for (; row < keys.length; row++) {
      const target = partitioner.getPartition(keys[row]);
      if (!(target >= 0 && target < count && Number.isInteger(target))) {
        throw new RangeError(errors.strayPartition(preview(target), count - 1));
      }
      targets[row] = target;
    }
  } catch (error) {
    throw blame(error, recordAt(batch, row), caller, rdd);
  }
  return targets;
}

export const writeByKey = shippable(
  'rdd.writeByKey',
  (caller: Caller, partitioner: Partitioner): ShuffleWriter<Records> => ({
    run(records) {
      const batch = records.toPairs(caller);
      const targets = place(batch, partitioner, caller, records.tap.rdd);
      const keys = Array.from(batch.keys.slice(0, routedCount(targets.length)));
      return toBuckets(batch, targets, partitioner.numPartitions, keys, partitioner instanceof HashPartitioner);
    },
  }),
);

/** Deals records out in turn, starting where Spark's `repartition` does. */
export const writeInTurn = shippable('rdd.writeInTurn', (count: number): ShuffleWriter<Records> => ({
  run(records, { task }) {
    const batch = records.toBatch();
    const first = new XorShiftRandom(task.partition).nextInt(count) + 1;
    const targets = new Int32Array(batch.values.length);
    for (let row = 0; row < targets.length; row++) targets[row] = (first + row) % count;
    return toBuckets(batch, targets, count, [], false);
  },
}));
