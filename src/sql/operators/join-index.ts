// How a join finds the rows of its held side that have a streamed row's keys.
import { Grouping } from '../../rdd/keys/grouping.ts';
import type { RecordColumn } from '../../rdd/records/column.ts';
import type { Vector } from '../columns/vector.ts';
import { ASCENDING, type Expr } from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import { isFloating } from '../types/data-type.ts';
import type { Batch } from './batch.ts';
import { KeyTable } from './key-table.ts';
import { rowComparator, type RowComparator } from './sort.ts';

/** A streamed row's candidates are from `starts[row]` up to `ends[row]` of `order`, or else of the held rows. */
export interface Index {
  order?: Int32Array;
  find(wanted: readonly Vector[], starts: Int32Array, ends: Int32Array): void;
}

/** As Spark's hash table does, it gives a key's rows last first. With no keys, the rows stay in order. */
export function hashIndex(held: Batch, keys: Expr[]): Index {
  const table = new KeyTable(typesOf(keys));
  const numbers = table.numberRows(held.slots, held.length, true);
  // Where no key repeats, its number is its row.
  const grouping = table.size === held.length ? undefined : new Grouping(numbers, table.size);
  const { length } = held;
  return {
    order: keys.length > 0 ? grouping?.rows.reverse() : undefined,
    find(wanted, starts, ends) {
      const groups = table.numberRows(wanted, starts.length, false);
      for (let row = 0; row < groups.length; row++) {
        const group = groups[row];
        if (!grouping) ends[row] = (starts[row] = group & ~(group >> 31)) + 1 + (group >> 31);
        else if (group >= 0) {
          starts[row] = length - grouping.ends[group];
          ends[row] = length - grouping.start(group);
        }
      }
    },
  };
}

const compareIntegers: RowComparator = (left, leftRow, right, rightRow) => {
  for (let key = 0; key < left.length; key++) {
    const order = (left[key] as Int32Array)[leftRow] - (right[key] as Int32Array)[rightRow];
    if (order !== 0) return order < 0 ? -1 : 1;
  }
  return 0;
};

/** Both sides must be sorted by their keys. */
export function mergeIndex(held: Batch, keys: Expr[]): Index {
  const [own, { length }] = [held.columns(), held];
  const general = rowComparator({ keys, directions: keys.map(() => ASCENDING) });
  const areIntegers = (columns: RecordColumn[]): boolean =>
    columns.every((column, at) => !Array.isArray(column) && !isFloating(keys[at].type));
  let last = [0, 0];
  return {
    find(vectors, starts, ends) {
      const wanted = vectors.map(({ values }) => values);
      const compare = areIntegers(own) && areIntegers(wanted) ? compareIntegers : general;
      let [start, end] = last;
      for (let row = 0; row < starts.length; row++) {
        if (start === end || compare(own, start, wanted, row) !== 0) {
          let order = 1;
          for (start = end; start < length && (order = compare(own, start, wanted, row)) < 0;) start++;
          end = start;
          if (order === 0) for (end++; end < length && compare(own, end, wanted, row) === 0;) end++;
        }
        starts[row] = start;
        ends[row] = end;
      }
      last = [start, end];
    },
  };
}
