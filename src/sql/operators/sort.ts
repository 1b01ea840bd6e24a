import { rowNumbers } from '../../rdd/keys/radix-sort.ts';
import { sortedRows } from '../../rdd/keys/sort.ts';
import { pick, toArray, toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import { projection } from '../codegen/programs.ts';
import { numericOf, tightened } from '../columns/builder.ts';
import { Selection } from '../columns/selection.ts';
import type { Vector } from '../columns/vector.ts';
import type { Attribute, Direction } from '../expressions/expression.ts';
import type { DataType } from '../types/data-type.ts';
import { directedComparator, isPrimitive, sortableText } from '../values/compare.ts';
import { Batch, BATCH_SIZE } from './batch.ts';
import { firstRows, KeyTable } from './key-table.ts';
import { operator, type Rows } from './operator.ts';
import { rowComparator, type Ordering } from './row-order.ts';

function isInOrder(numbers: Int32Array | Float64Array, ascending: boolean): boolean {
  for (let row = 1; row < numbers.length; row++) {
    if (!(ascending ? numbers[row - 1] <= numbers[row] : numbers[row - 1] >= numbers[row])) return false;
  }
  return true;
}

/** Numbers that sort upwards as the values do in their direction. Only the distinct values are compared. */
function ranksOf(vector: Vector, type: DataType, direction: Direction): Int32Array {
  const table = new KeyTable([type]);
  const numbers = table.numberRows([vector], vector.length, true);
  const distinct = toArray(vector.pick(new Selection(firstRows(numbers, 0, table.size))).values);
  const ranks = new Int32Array(table.size);
  if (isPrimitive(type)) {
    const present = rowNumbers(table.size).filter((at) => distinct[at] !== null);
    if (!direction.nullsFirst) ranks.fill(table.size + 1);
    const values = toArray(pick(distinct, present));
    const order = sortedRows(
      toColumn(type.kind === 'string' ? (values as string[]).map(sortableText) : values),
      direction.ascending,
    );
    order.forEach((at, rank) => (ranks[present[at]] = rank + 1));
  } else {
    const compare = directedComparator(type, direction);
    [...ranks.keys()].sort((a, b) => compare(distinct[a], distinct[b])).forEach((at, rank) => (ranks[at] = rank));
  }
  return pick(ranks, numbers) as Int32Array;
}

/** Reorders `rows` by one column of numbers, keeping ties as they are. No `rows` stands for all, as they come. */
function sortByNumbers(rows: Int32Array | undefined, column: RecordColumn, ascending: boolean): Int32Array | undefined {
  const values = (rows ? pick(column, rows) : column) as Int32Array | Float64Array;
  if (isInOrder(values, ascending)) return rows;
  const order = sortedRows(values, ascending);
  return rows ? (pick(rows, order) as Int32Array) : order;
}

function sortByKey(
  rows: Int32Array | undefined,
  key: Vector,
  type: DataType,
  direction: Direction,
): Int32Array | undefined {
  const vector = numericOf(type) ? tightened(key.dense) : key;
  if (!vector.isTyped) return sortByNumbers(rows, ranksOf(vector, type, direction), true);
  const { storage, isNull } = vector.dense;
  if (!isNull) return sortByNumbers(rows, storage as RecordColumn, direction.ascending);
  const numbers = (storage as Float64Array).map((value, row) => (isNull[row] ? 0 : value));
  return sortByNumbers(
    sortByNumbers(rows, numbers, direction.ascending),
    new Int32Array(isNull),
    !direction.nullsFirst,
  );
}

/** The rows in order. Sorting by each key from the last to the first lets every pass be a radix sort. */
export function sortOrder({ slots, length }: Batch, { keys, directions }: Ordering): Int32Array {
  let rows: Int32Array | undefined;
  for (let at = keys.length - 1; at >= 0; at--) rows = sortByKey(rows, slots[at], keys[at].type, directions[at]);
  return rows ?? rowNumbers(length);
}

export const sortRows = operator('sort', function* (scope, ordering: Ordering, input: Attribute[]) {
  const all = Batch.concat(scope.input(), scope.width);
  const order = sortOrder(projection(ordering.keys, input).instantiate(scope.partition)(all), ordering);
  for (let start = 0; start < order.length; start += BATCH_SIZE)
    yield all.pick(order.subarray(start, start + BATCH_SIZE));
});

/** The rows that come before the last of `best`. */
function contenders(keys: Batch, best: Batch, ordering: Ordering): Int32Array {
  const [compare, rows] = [rowComparator(ordering, keys.slots, best.slots), new Int32Array(keys.length)];
  let count = 0;
  for (let row = 0; row < rows.length; row++) if (compare(row, best.length - 1) < 0) rows[count++] = row;
  return rows.subarray(0, count);
}

/** The first `limit` rows in order, without sorting the rest. */
export function topRows(rows: Rows, limit: number, ordering: Ordering, input: Attribute[], partition: number): Batch {
  const evaluate = projection([...input, ...ordering.keys], input).instantiate(partition);
  const keysOf = (batch: Batch): Batch => new Batch(batch.length, batch.slots.slice(input.length));
  // Each row carries its position, from which its id is found at the end.
  const width = input.length + ordering.keys.length + 1;
  let [best, waiting, seen] = [Batch.concat([], width), [] as Batch[], 0];
  let first: Batch | undefined;
  const settle = (): void => {
    const all = Batch.concat([best, ...waiting], width);
    const kept = all.pick(sortOrder(keysOf(all), ordering).subarray(0, limit));
    [best, waiting] = [new Batch(kept.length, kept.compact().slots), []];
  };
  for (const batch of limit > 0 ? rows : []) {
    first ??= batch;
    const keyed = evaluate(batch);
    const chosen = best.length < limit ? rowNumbers(batch.length) : contenders(keysOf(keyed), keysOf(best), ordering);
    waiting.push(new Batch(chosen.length, [...keyed.pick(chosen).compact().slots, chosen.map((row) => seen + row)]));
    seen += batch.length;
    if (waiting.reduce((sum, { length }) => sum + length, 0) >= limit) settle();
  }
  settle();
  return new Batch(best.length, best.slots.slice(0, input.length), (row) => [
    first?.idOf(best.valueAt(width - 1, row) as number),
  ]);
}

export const takeOrdered = operator(
  'takeOrdered',
  function* (scope, limit: number, ordering: Ordering, input: Attribute[]) {
    yield topRows(scope.input(), limit, ordering, input, scope.partition);
  },
);
