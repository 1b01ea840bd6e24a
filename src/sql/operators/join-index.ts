// How a join finds the rows of its held side that have a streamed row's keys.
import { Grouping } from '../../rdd/keys/grouping.ts';
import { inBuffers } from '../columns/text-functions.ts';
import type { Vector } from '../columns/vector.ts';
import { ASCENDING, type Expr } from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import type { Batch } from './batch.ts';
import { KeyTable } from './key-table.ts';
import { rowComparator } from './row-order.ts';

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

/** Both sides must be sorted by their keys. */
export function mergeIndex(held: Batch, keys: Expr[]): Index {
  const [ordering, { length }] = [{ keys, directions: keys.map(() => ASCENDING) }, held];
  const own = held.slots.map((vector, at) => (keys[at].type.kind === 'string' ? inBuffers(vector) : vector));
  let last = [0, 0];
  return {
    find(wanted, starts, ends) {
      const compare = rowComparator(ordering, own, wanted);
      let start = last[0];
      let end = last[1];
      for (let row = 0; row < starts.length; row++) {
        if (start === end || compare(start, row) !== 0) {
          let order = 1;
          for (start = end; start < length && (order = compare(start, row)) < 0;) start++;
          end = start;
          if (order === 0) for (end++; end < length && compare(end, row) === 0;) end++;
        }
        starts[row] = start;
        ends[row] = end;
      }
      last = [start, end];
    },
  };
}
