// Joins stream one side and hold the other. The strategies differ only in how they find a row's candidates.
import { Grouping } from '../../rdd/keys/grouping.ts';
import { rowNumbers } from '../../rdd/keys/radix-sort.ts';
import type { RecordColumn } from '../../rdd/records/column.ts';
import { projection, selection } from '../codegen/programs.ts';
import { ASCENDING, type Attribute, type Expr } from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import { givesLeftOnly, keepsUnmatched, type JoinType } from '../plan/plan.ts';
import { Batch, BATCH_SIZE, type PackedBatch } from './batch.ts';
import { KeyTable } from './key-table.ts';
import { operator, type Rows } from './operator.ts';
import { rowComparator } from './sort.ts';

export interface JoinSide {
  columns: Attribute[];
  keys: Expr[];
}

export interface JoinSpec {
  type: JoinType;
  /** `merge` needs both sides sorted by their keys. With no keys, `hash` makes every row a candidate. */
  method: 'hash' | 'merge';
  streamed: JoinSide;
  held: JoinSide;
  holdsLeft: boolean;
  /** For each key, whether NULL matches NULL. */
  nullSafe: boolean[];
  /** What must hold besides equal keys. */
  condition?: Expr;
}

/** A streamed row's candidates are `order[starts[row]]` up to `order[ends[row]]` of the held side. */
interface Index {
  held: Batch;
  order: Int32Array;
  find(keys: RecordColumn[], starts: Int32Array, ends: Int32Array): void;
}

/** As Spark's hash table does, it gives a key's rows last first. With no keys, the rows stay in order. */
function hashIndex(held: Batch, keys: RecordColumn[], spec: JoinSpec): Index {
  const table = new KeyTable(typesOf(spec.held.keys));
  const grouping = new Grouping(table.numberRows(keys, held.length, true), table.size);
  const order = keys.length > 0 ? grouping.rows.toReversed() : grouping.rows;
  return {
    held,
    order,
    find(wanted, starts, ends) {
      const groups = table.numberRows(wanted, starts.length, false);
      for (let row = 0; row < groups.length; row++) {
        if (groups[row] < 0) continue;
        starts[row] = order.length - grouping.ends[groups[row]];
        ends[row] = order.length - grouping.start(groups[row]);
      }
    },
  };
}

function mergeIndex(held: Batch, keys: RecordColumn[], spec: JoinSpec): Index {
  const compare = rowComparator({ keys: spec.held.keys, directions: keys.map(() => ASCENDING) });
  let [start, end] = [0, 0];
  return {
    held,
    order: rowNumbers(held.length),
    find(wanted, starts, ends) {
      for (let row = 0; row < starts.length; row++) {
        if (start === end || compare(keys, start, wanted, row) !== 0) {
          for (start = end; start < held.length && compare(keys, start, wanted, row) < 0;) start++;
          for (end = start; end < held.length && compare(keys, end, wanted, row) === 0;) end++;
        }
        starts[row] = start;
        ends[row] = end;
      }
    },
  };
}

function indexOf(held: Batch, spec: JoinSpec): Index {
  const keys = projection(spec.held.keys, spec.held.columns).instantiate(0)(held).columns();
  return (spec.method === 'hash' ? hashIndex : mergeIndex)(held, keys, spec);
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
    private readonly index: Index,
    partition: number,
  ) {
    const { streamed, condition, type } = spec;
    this.keysOf = projection(streamed.keys, streamed.columns).instantiate(partition);
    this.select = condition && selection(condition, joinedColumns(spec)).instantiate(partition);
    this.matched = type === 'full' ? new Uint8Array(index.held.length) : null;
  }

  *join(rows: Rows): Rows {
    for (const batch of rows) yield* this.joinBatch(batch);
    if (!this.matched) return;
    const unmatched = this.unmatchedBefore(this.index.held.length);
    yield this.combine(Batch.concat([], this.spec.streamed.columns.length), [
      new Int32Array(unmatched.length).fill(-1),
      new Int32Array(unmatched),
    ]);
  }

  private *joinBatch(batch: Batch): Rows {
    const [starts, ends] = [new Int32Array(batch.length), new Int32Array(batch.length)];
    const keys = this.keysOf(batch).columns();
    this.index.find(keys, starts, ends);
    keys.forEach((column, at) => {
      if (!Array.isArray(column) || this.spec.nullSafe[at]) return;
      for (let row = column.indexOf(null); row >= 0; row = column.indexOf(null, row + 1)) ends[row] = starts[row];
    });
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
        held[pair] = order[at];
      }
    }
    return [streamed, held];
  }

  private matches(batch: Batch, pairs: Pairs): Pairs {
    const kept = this.select?.(this.combine(batch, pairs));
    return kept ? [kept.map((at) => pairs[0][at]), kept.map((at) => pairs[1][at])] : pairs;
  }

  /** A semi, anti or existence join asks only whether each row has a match. */
  private tested(batch: Batch, matchedRows: Int32Array, from: number, to: number): Batch {
    const found = new Array<boolean>(to - from).fill(false);
    for (const row of matchedRows) found[row - from] = true;
    const { type } = this.spec;
    const rows = new Int32Array(to - from).map((_, at) => from + at);
    if (type !== 'existence') return batch.pick(rows.filter((row) => found[row - from] === (type === 'semi')));
    const { length, slots, parents } = batch.pick(rows);
    return new Batch(length, [...slots, found], parents);
  }

  /** Adds the rows that an outer join keeps without a match. A merge keeps them in the order of the keys. */
  private padded(pairs: Pairs, starts: Int32Array, from: number, to: number): Pairs {
    if (!keepsUnmatched(this.spec.type, this.spec.holdsLeft ? 'right' : 'left')) return pairs;
    const [streamed, held]: number[][] = [[], []];
    const add = (row: number, other: number): void => void (held[streamed.push(row) - 1] = other);
    if (this.matched) for (const row of pairs[1]) this.matched[row] = 1;
    for (let row = from, pair = 0; row < to; row++) {
      if (this.matched && this.spec.method === 'merge')
        for (const other of this.unmatchedBefore(starts[row])) add(-1, other);
      if (pairs[0][pair] !== row) add(row, -1);
      while (pairs[0][pair] === row) add(row, pairs[1][pair++]);
    }
    return [new Int32Array(streamed), new Int32Array(held)];
  }

  private unmatchedBefore(end: number): number[] {
    const rows = [];
    for (; this.passed < end; this.passed++) if (!this.matched?.[this.passed]) rows.push(this.passed);
    return rows;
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
const broadcastIndexes = new WeakMap<PackedBatch, Index>();

export const joinBroadcast = operator(
  'broadcastJoin',
  function* (scope, spec: JoinSpec, broadcast: { value: unknown }, origin: Collected) {
    const rows = broadcast.value as PackedBatch;
    if (!broadcastIndexes.has(rows)) broadcastIndexes.set(rows, indexOf(unpackCollected(rows, origin), spec));
    yield* new Joiner(spec, broadcastIndexes.get(rows) as Index, scope.partition).join(scope.input());
  },
);
