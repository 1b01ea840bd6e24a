import { sizeOfColumn } from '../../../rdd/records/format.ts';
import { field, structOf, type DataType } from '../../types/data-type.ts';
import { keyMakerOf } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';

/** What became of an entry in a batch. Only the first two are there for the next. */
export type Fate = 'kept' | 'updated' | 'evicted' | 'late' | 'passing';

export interface Entry {
  fate: Fate;
  stored?: Value[];
  /** The row that it gives in this batch. */
  output?: Value[];
}

/** How an operator's rows are filed. Rows with different keys never affect one another. */
export interface Filing {
  keyTypes: DataType[];
  /** By default, a row's first values. */
  storedKey?(stored: Value[]): Value[];
  arrivedKey?(row: Value[]): Value[];
  /** From when the row needs attention though nothing has arrived for its key. */
  dueMs?(stored: Value[]): number;
}

interface Bucket {
  /** Its place in the order in which the keys came. */
  rank: number;
  rows: Value[][];
  dueMs: number;
  bytes: number;
}

export function keyReader(types: DataType[]): (values: Value[]) => unknown {
  return keyMakerOf(structOf(types.map((type) => field('', type))));
}

/** One partition of an operator's state, in an executor's memory. Each batch changes it in place. */
export class StateTable {
  /** The batch that left it so. Null while one is changing it, and for ever if that fails. */
  batch: number | null = null;
  size = 0;
  bytes = 0;
  private readonly buckets = new Map<unknown, Bucket>();
  private readonly storedKey: (stored: Value[]) => unknown;
  private readonly arrivedKey: (row: Value[]) => unknown;
  private nextRank = 0;
  /** No bucket is due before this. */
  private earliestMs = Infinity;

  constructor(private readonly filing: Filing) {
    const keyOf = keyReader(filing.keyTypes);
    const leading = (row: Value[]): Value[] => row.slice(0, filing.keyTypes.length);
    const { storedKey = leading, arrivedKey = leading } = filing;
    this.storedKey = (stored) => keyOf(storedKey(stored));
    this.arrivedKey = (row) => keyOf(arrivedKey(row));
  }

  all(): Value[][] {
    return [...this.buckets.values()].flatMap(({ rows }) => rows);
  }

  /** All the rows of the keys that have arrivals or are due. */
  concerned(arrived: Value[][], nowMs: number): Value[][] {
    const found = new Set(this.earliestMs <= nowMs ? this.due(nowMs) : []);
    for (const row of this.size > 0 ? arrived : []) {
      const bucket = this.buckets.get(this.arrivedKey(row));
      if (bucket) found.add(bucket);
    }
    return [...found].sort((a, b) => a.rank - b.rank).flatMap(({ rows }) => rows);
  }

  /** The entries of a key take the place of all that it had. */
  apply(entries: Iterable<Entry>): void {
    const changed = new Map<unknown, Value[][]>();
    for (const { fate, stored } of entries) {
      if (!stored || fate === 'late' || fate === 'passing') continue;
      const key = this.storedKey(stored);
      const rows = changed.get(key) ?? changed.set(key, []).get(key)!;
      if (fate !== 'evicted') rows.push(stored);
    }
    for (const [key, rows] of changed) this.replace(key, rows);
  }

  private replace(key: unknown, rows: Value[][]): void {
    const [old, bytes] = [this.buckets.get(key), rows.length > 0 ? sizeOfColumn(rows) : 0];
    this.size += rows.length - (old?.rows.length ?? 0);
    this.bytes += bytes - (old?.bytes ?? 0);
    if (rows.length === 0) return void this.buckets.delete(key);
    const dueMs = rows.reduce((least, row) => Math.min(least, this.filing.dueMs?.(row) ?? Infinity), Infinity);
    this.buckets.set(key, { rank: old?.rank ?? this.nextRank++, rows, dueMs, bytes });
    this.earliestMs = Math.min(this.earliestMs, dueMs);
  }

  private due(nowMs: number): Bucket[] {
    const due: Bucket[] = [];
    this.earliestMs = Infinity;
    for (const bucket of this.buckets.values()) {
      if (bucket.dueMs <= nowMs) due.push(bucket);
      else this.earliestMs = Math.min(this.earliestMs, bucket.dueMs);
    }
    return due;
  }
}
