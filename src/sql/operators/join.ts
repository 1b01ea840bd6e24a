// Joins stream one side and hold the other. The strategies differ only in how they find a row's candidates.
import { rowNumbers } from '../../rdd/keys/radix-sort.ts';
import { pick } from '../../rdd/records/column.ts';
import { projection, selection } from '../codegen/programs.ts';
import type { Attribute, Expr } from '../expressions/expression.ts';
import { givesLeftOnly, keepsUnmatched, type JoinType } from '../plan/plan.ts';
import { Batch, BATCH_SIZE, type PackedBatch } from './batch.ts';
import { hashIndex, mergeIndex, type Index } from './join-index.ts';
import { notInIndex } from './not-in-index.ts';
import { operator, type Rows } from './operator.ts';

const INDEXES = { hash: hashIndex, merge: mergeIndex, notIn: notInIndex };

export interface JoinSide {
  columns: Attribute[];
  keys: Expr[];
}

export interface JoinSpec {
  type: JoinType;
  /** `merge` needs both sides sorted by their keys. With no keys, `hash` makes every row a candidate. */
  method: keyof typeof INDEXES;
  streamed: JoinSide;
  held: JoinSide;
  holdsLeft: boolean;
  /** For each key, whether NULL matches NULL. */
  nullSafe: boolean[];
  /** What must hold besides equal keys. */
  condition?: Expr;
}

type HeldSide = Index & { held: Batch };

function indexOf(held: Batch, { method, held: { keys, columns } }: JoinSpec): HeldSide {
  return {
    held,
    ...INDEXES[method](projection(keys, columns).instantiate(0)(held), keys),
  };
}

/** Rows of the two sides, pair by pair. -1 stands for a row of NULL. */
type Pairs = [streamed: Int32Array, held: Int32Array];

class Joiner {
  private readonly keysOf: (batch: Batch) => Batch;
  private readonly select: ((batch: Batch) => Int32Array) | undefined;
  /** For a full join, which held rows have matched, and how many have been looked at for that. */
  private readonly matched: Uint8Array | null;
  private passed = 0;

  constructor(
    private readonly spec: JoinSpec,
    private readonly index: HeldSide,
    partition: number,
  ) {
    const { streamed, condition, type } = spec;
    this.keysOf = projection(streamed.keys, streamed.columns).instantiate(partition);
    this.select = condition && selection(condition, joinedColumns(spec)).instantiate(partition);
    this.matched = type === 'full' ? new Uint8Array(index.held.length) : null;
  }

  *join(rows: Rows): Rows {
    for (const batch of rows) yield* this.joinBatch(batch);
    const { matched, passed } = this;
    if (!matched) return;
    const unmatched = rowNumbers(matched.length).filter((row) => row >= passed && !matched[row]);
    const nothing = Batch.concat([], this.spec.streamed.columns.length);
    yield this.combine(nothing, [new Int32Array(unmatched.length).fill(-1), unmatched]);
  }

  private *joinBatch(batch: Batch): Rows {
    const [starts, ends] = [new Int32Array(batch.length), new Int32Array(batch.length)];
    const keys = this.keysOf(batch).slots;
    this.index.find(keys, starts, ends);
    for (const { values } of keys.filter((key, at) => !this.spec.nullSafe[at] && key.mayHaveNull))
      for (let row = 0; row < values.length; row++) if (values[row] === null) ends[row] = starts[row];
    const onlyAsks = givesLeftOnly(this.spec.type);
    if (onlyAsks && !this.select)
      for (let row = 0; row < ends.length; row++) ends[row] = Math.min(ends[row], starts[row] + 1);
    // Taking a few rows at a time bounds the memory where each has many matches.
    for (let from = 0, to = 0; from < batch.length; from = to) {
      let count = 0;
      for (; to < batch.length && count < 4 * BATCH_SIZE; to++) count += ends[to] - starts[to];
      const pairs = this.matches(batch, this.candidates(starts, ends, from, to, count));
      yield onlyAsks
        ? this.tested(batch, pairs[0], from, to)
        : this.combine(batch, this.padded(pairs, starts, from, to));
    }
  }

  private candidates(starts: Int32Array, ends: Int32Array, from: number, to: number, count: number): Pairs {
    const [streamed, held, { order }] = [new Int32Array(count), new Int32Array(count), this.index];
    for (let row = from, pair = 0; row < to; row++) {
      for (let at = starts[row]; at < ends[row]; at++, pair++) {
        streamed[pair] = row;
        held[pair] = order ? order[at] : at;
      }
    }
    return [streamed, held];
  }

  private matches(batch: Batch, pairs: Pairs): Pairs {
    const kept = this.select?.(this.combine(batch, pairs));
    return kept ? (pairs.map((rows) => pick(rows, kept)) as Pairs) : pairs;
  }

  /** A semi, anti or existence join asks only whether each row has a match. */
  private tested(batch: Batch, matchedRows: Int32Array, from: number, to: number): Batch {
    const [found, rows, { type }] = [new Uint8Array(to - from), new Int32Array(to - from), this.spec];
    for (let at = 0; at < matchedRows.length; at++) found[matchedRows[at] - from] = 1;
    if (type === 'existence') {
      const { length, slots, parents } = batch.slice(from, to);
      return new Batch(length, [...slots, Array.from(found, Boolean)], parents);
    }
    const unwanted = type === 'semi' ? 0 : 1;
    let count = 0;
    for (let row = from; row < to; count += found[row++ - from] ^ unwanted) rows[count] = row;
    return batch.pick(rows.subarray(0, count));
  }

  /** Adds the rows that an outer join keeps without a match. A merge keeps them in the order of the keys. */
  private padded(pairs: Pairs, starts: Int32Array, from: number, to: number): Pairs {
    if (!keepsUnmatched(this.spec.type, this.spec.holdsLeft ? 'right' : 'left')) return pairs;
    const { matched } = this;
    if (matched) for (const row of pairs[1]) matched[row] = 1;
    const interleaves = matched && this.spec.method === 'merge';
    const most = pairs[0].length + to - from + (interleaves ? Math.max(0, starts[to - 1] - this.passed) : 0);
    const [streamed, held] = [new Int32Array(most).fill(-1), new Int32Array(most).fill(-1)];
    let count = 0;
    for (let row = from, pair = 0; row < to; row++) {
      if (interleaves)
        for (; this.passed < starts[row]; this.passed++) if (!matched[this.passed]) held[count++] = this.passed;
      const first = pair;
      for (; pair < pairs[0].length && pairs[0][pair] === row; pair++, count++) {
        streamed[count] = row;
        held[count] = pairs[1][pair];
      }
      if (pair === first) streamed[count++] = row;
    }
    return [streamed.subarray(0, count), held.subarray(0, count)];
  }

  private combine(batch: Batch, pairs: Pairs): Batch {
    const isOuter = this.spec.type === 'left' || this.spec.type === 'right' || this.spec.type === 'full';
    const sides = [batch, this.index.held].map((side, at) => side.pick(pairs[at], isOuter && pairs[at].includes(-1)));
    if (this.spec.holdsLeft) sides.reverse();
    return new Batch(
      pairs[0].length,
      sides.flatMap(({ slots }) => slots),
      (row) => sides.flatMap((side) => side.parents(row)),
    );
  }
}

export const joinedColumns = ({ streamed, held, holdsLeft }: JoinSpec): Attribute[] =>
  holdsLeft ? [...held.columns, ...streamed.columns] : [...streamed.columns, ...held.columns];

/** Its parents are the left side and the right. */
export const joinPartitions = operator('join', function* (scope, spec: JoinSpec) {
  const held = Batch.concat(scope.input(spec.holdsLeft ? 0 : 1), spec.held.columns.length);
  yield* new Joiner(spec, indexOf(held, spec), scope.partition).join(scope.input(spec.holdsLeft ? 1 : 0));
});

/** The RDD that a broadcast's rows were collected from, and how many each of its partitions gave. */
interface Collected {
  rdd: number;
  sizes: number[];
}

function unpackCollected(rows: PackedBatch, { rdd, sizes }: Collected): Batch {
  const { length, slots } = Batch.unpack(rows);
  return new Batch(length, slots, (row) => {
    let [partition, index] = [0, row];
    while (index >= sizes[partition]) index -= sizes[partition++];
    return [{ rdd, partition, index }];
  });
}

/** An executor indexes a broadcast once, for all its tasks. */
const broadcastIndexes = new WeakMap<PackedBatch, HeldSide>();

export const joinBroadcast = operator(
  'broadcastJoin',
  function* (scope, spec: JoinSpec, broadcast: { value: unknown }, origin: Collected) {
    const rows = broadcast.value as PackedBatch;
    if (!broadcastIndexes.has(rows)) broadcastIndexes.set(rows, indexOf(unpackCollected(rows, origin), spec));
    yield* new Joiner(spec, broadcastIndexes.get(rows) as HeldSide, scope.partition).join(scope.input());
  },
);
