// Finds the range of a sort that each row belongs to.
import type { RecordColumn } from '../../rdd/records/column.ts';
import type { Batch } from './batch.ts';
import { rowComparator, type Ordering } from './sort.ts';

const SKETCHED_CHARACTERS = 6;
const BASE = 256;

/** What all the strings of an ordered column begin with. */
function commonStart(column: RecordColumn): string {
  const texts = Array.from<unknown>(column).filter((value) => typeof value === 'string');
  const [first = '', last = ''] = [texts[0], texts.at(-1)];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, length);
}

/** A number that is less for a value only if the value is less, or NaN. */
function sketchOf(value: unknown, start: string): number {
  if (typeof value !== 'string') return typeof value === 'number' ? value : NaN;
  for (let at = 0; at < start.length; at++) if (value.charCodeAt(at) !== start.charCodeAt(at)) return NaN;
  let [sketch, digit] = [0, 0];
  for (let at = start.length; at < start.length + SKETCHED_CHARACTERS; at++) {
    // The last digit stands for many characters, so what follows one of them says nothing.
    if (digit < BASE - 1) digit = at < value.length ? Math.min(value.charCodeAt(at), BASE - 1) : 0;
    sketch = sketch * BASE + digit;
  }
  return sketch;
}

/** `bounds` are in order. Most steps of each search are settled by a sketch of the first key. */
export function placeInRanges(keyBatch: Batch, ordering: Ordering, bounds: Batch): Int32Array {
  const [compare, keys, limits] = [rowComparator(ordering), keyBatch.columns(), bounds.columns()];
  const targets = new Int32Array(keyBatch.length);
  if (keys.length === 0) return targets;
  const [start, sign] = [commonStart(limits[0]), ordering.directions[0].ascending ? 1 : -1];
  const sketches = Float64Array.from(limits[0], (limit) => sign * sketchOf(limit, start));
  for (let row = 0; row < targets.length; row++) {
    const sketch = sign * sketchOf(keys[0][row], start);
    let low = 0;
    for (let high = bounds.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((sketch - sketches[middle] || compare(keys, row, limits, middle)) > 0) low = middle + 1;
      else high = middle;
    }
    targets[row] = low;
  }
  return targets;
}
