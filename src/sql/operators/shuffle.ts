// Both ends of an exchange.
import type { Buckets } from '../../engine/computation.ts';
import { SAMPLE_LIMIT } from '../../engine/events/records.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { Grouping } from '../../rdd/keys/grouping.ts';
import { projection } from '../codegen/programs.ts';
import type { Attribute, Expr } from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import { HASH_SEED, hashInto } from '../values/hash.ts';
import { Batch, type PackedBatch } from './batch.ts';
import { decodeRows, encodeRows, operator, rowAction, rowTextOf, type Rows } from './operator.ts';
import { placeInRanges } from './ranges.ts';
import type { Ordering } from './row-order.ts';

/** How rows are dealt to partitions. A range's `bounds` are the largest keys of all its partitions but the last. */
export interface Dealing extends Ordering {
  kind: 'hash' | 'range' | 'roundRobin' | 'single';
  partitions: number;
  bounds?: PackedBatch;
}

function hashRows(keyBatch: Batch, keys: Expr[]): Int32Array {
  const hashes = new Int32Array(keyBatch.length).fill(HASH_SEED);
  keys.forEach(({ type }, at) => hashInto(hashes, keyBatch.slots[at], type));
  return hashes;
}

/** Gives each row's partition. `before` rows of the task have come before these. */
function place(
  keyBatch: Batch,
  dealing: Dealing,
  hashes: Int32Array | null,
  partition: number,
  before: number,
): Int32Array {
  const { kind, partitions, bounds } = dealing;
  if (bounds) return placeInRanges(keyBatch, dealing, Batch.unpack(bounds));
  const targets = new Int32Array(keyBatch.length);
  // Dividing doubles is several times quicker than `%`.
  if (hashes)
    for (let row = 0; row < targets.length; row++)
      targets[row] = hashes[row] - Math.floor(hashes[row] / partitions) * partitions;
  if (kind !== 'roundRobin') return targets;
  const start = new XorShiftRandom(partition).nextInt(partitions) + 1 + before;
  for (let row = 0; row < targets.length; row++) targets[row] = (start + row) % partitions;
  return targets;
}

/** Rows are dealt about this many at a time, so that a column stays in the processor's cache meanwhile. */
const DEALT_AT_ONCE = 200_000;

/** Joins batches until they are that long. */
function* inHands(rows: Rows, width: number): Rows {
  const batches = rows[Symbol.iterator]();
  let isDone = false;
  function* hand(): Rows {
    for (let count = 0; count < DEALT_AT_ONCE;) {
      const next = batches.next();
      if (next.done) return void (isDone = true);
      count += next.value.length;
      yield next.value;
    }
  }
  // oxlint-disable-next-line no-unmodified-loop-condition -- `hand` sets it
  while (!isDone) yield Batch.concat(hand(), width).compact();
}

export const writeShuffle = rowAction(
  'writeShuffle',
  (rows, { task }, dealing: Dealing, input: Attribute[], timeZone: string): Buckets => {
    const evaluate = projection(dealing.keys, input).instantiate(task.partition);
    const keyText = rowTextOf({ types: typesOf(dealing.keys), timeZone });
    const [pieces, records] = [
      new Array<Batch[] | undefined>(dealing.partitions),
      new Array<number>(dealing.partitions).fill(0),
    ];
    let routes: Buckets['routes'] | undefined;
    let count = 0;
    for (const hand of inHands(rows, input.length)) {
      const keyBatch = evaluate(hand);
      const hashes = dealing.kind === 'hash' ? hashRows(keyBatch, dealing.keys) : null;
      const targets = place(keyBatch, dealing, hashes, task.partition, count);
      const grouping = new Grouping(targets, dealing.partitions);
      const { slots } = hand.pick(grouping.rows).compact();
      for (let target = 0; target < dealing.partitions; target++) {
        const [start, size] = [grouping.start(target), grouping.size(target)];
        if (size === 0) continue;
        (pieces[target] ??= []).push(
          new Batch(
            size,
            slots.map((vector) => vector.slice(start, start + size)),
          ),
        );
        records[target] += size;
      }
      const sampled = routes ? [] : [...targets.subarray(0, SAMPLE_LIMIT)];
      routes ??= {
        partitions: sampled,
        keys: dealing.keys.length > 0 ? sampled.map((_, row) => keyText(keyBatch.row(row))) : [],
        hashes: hashes ? sampled.map((_, row) => String(hashes[row])) : [],
      };
      count += hand.length;
    }
    const blocks = Array.from(pieces, (own) => (own ? encodeRows(Batch.concat(own, input.length)) : null));
    return { blocks, records, routes: routes as Buckets['routes'] };
  },
);

/** Where it reads several reduce partitions as one, it takes all that one map task wrote together, as Spark does. */
export const readShuffle = operator('readShuffle', function* (scope) {
  for (const { bytes, rdd, partition, origins } of (scope.shuffled(0) ?? []).sort(
    (a, b) => a.partition - b.partition,
  )) {
    const { length, slots } = decodeRows(bytes);
    yield new Batch(length, slots, (row) => (row < origins.length ? [{ rdd, partition, index: origins[row] }] : []));
  }
});

/** The keys of about `size` rows chosen at random, and the number of rows. */
export const sampleKeys = rowAction('sampleKeys', (rows, { task }, keys: Expr[], input: Attribute[], size: number) => {
  const evaluate = projection(keys, input).instantiate(task.partition);
  const all = Batch.concat(Array.from(rows, evaluate), keys.length);
  const random = seededRandom(task.partition);
  const length = Math.min(size, all.length);
  const chosen = Int32Array.from({ length }, (_, at) => Math.floor(((at + random()) * all.length) / length));
  return { count: all.length, keys: all.pick(chosen).pack() };
});
