// Finds the values at a few ranks without sorting all.
import { sortedRows } from '../../rdd/keys/sort.ts';
import { toColumn } from '../../rdd/records/column.ts';
import type { Value } from './value.ts';

/** The value at a rank, from 0, among all the values in order. */
export type Ranked = (rank: number) => Value;

/** Hoare's selection. The pivot is drawn, so that no order of the input makes it slow. */
function select(numbers: Int32Array | Float64Array, rank: number): number {
  for (let low = 0, high = numbers.length - 1; low < high;) {
    const pivot = numbers[low + Math.floor(Math.random() * (high - low + 1))];
    let left = low;
    let right = high;
    while (left <= right) {
      while (numbers[left] < pivot) left++;
      while (numbers[right] > pivot) right--;
      if (left > right) break;
      const moved = numbers[left];
      numbers[left++] = numbers[right];
      numbers[right--] = moved;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return numbers[rank];
}

/** After so many ranks, sorting is quicker. */
const MOST_SELECTED = 8;

export function rankingOf(values: Value[]): Ranked {
  const column = toColumn(values);
  // `<` does not order NaN, nor tell -0 from 0.
  const isSelectable = !Array.isArray(column) && !values.some((value) => Number.isNaN(value) || Object.is(value, -0));
  let [asked, order] = [0, undefined as Int32Array | undefined];
  return (rank) =>
    isSelectable && ++asked <= MOST_SELECTED ? select(column, rank) : column[(order ??= sortedRows(column))[rank]];
}
