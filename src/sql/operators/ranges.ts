// Finds the range of a sort that each row belongs to.
import { inBuffers } from '../columns/text-functions.ts';
import type { Vector } from '../columns/vector.ts';
import type { Batch } from './batch.ts';
import { rowComparator, type Ordering } from './row-order.ts';

/** As many bytes as a double holds exactly. */
const SKETCHED_BYTES = 6;

/** The bytes that all the strings of an ordered column begin with. */
function commonStart({ values }: Vector): Uint8Array {
  const texts = Array.from<unknown>(values).filter((value) => typeof value === 'string');
  const [first, last] = [texts[0], texts.at(-1)].map((text) => new TextEncoder().encode(text));
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.subarray(0, length);
}

function textSketches(vector: Vector, start: Uint8Array): Float64Array {
  const {
    storage: { bytes, offsets },
    isNull,
    selection,
  } = inBuffers(vector);
  const [sketches, rows] = [new Float64Array(vector.length).fill(NaN), selection?.rows];
  for (let row = 0; row < sketches.length; row++) {
    const entry = rows ? rows[row] : row;
    if (entry < 0 || isNull?.[entry]) continue;
    const first = offsets[entry];
    const length = offsets[entry + 1] - first;
    let at = 0;
    while (at < start.length && at < length && bytes[first + at] === start[at]) at++;
    if (at < start.length) continue;
    let sketch = 0;
    for (; at < start.length + SKETCHED_BYTES; at++) sketch = sketch * 256 + (at < length ? bytes[first + at] : 0);
    sketches[row] = sketch;
  }
  return sketches;
}

function numberSketches({ values }: Vector): Float64Array {
  return new Float64Array(
    Array.isArray(values) ? values.map((value) => (typeof value === 'number' ? value : NaN)) : values,
  );
}

/**
 * `bounds` are in order. Most steps of each search are settled by a sketch of the first key: a number that is less for
 * a value only if the value is less, or NaN.
 */
export function placeInRanges(keyBatch: Batch, ordering: Ordering, bounds: Batch): Int32Array {
  const [targets, { keys, directions }] = [new Int32Array(keyBatch.length), ordering];
  if (keys.length === 0) return targets;
  const compare = rowComparator(ordering, keyBatch.slots, bounds.slots);
  const start = keys[0].type.kind === 'string' && commonStart(bounds.slots[0]);
  const [sketches, limits] = [keyBatch, bounds].map(({ slots: [first] }) =>
    start ? textSketches(first, start) : numberSketches(first),
  );
  const sign = directions[0].ascending ? 1 : -1;
  for (let row = 0; row < targets.length; row++) {
    let low = 0;
    for (let count = limits.length; count > 0;) {
      const half = count >> 1;
      const gap = sign * (sketches[row] - limits[low + half]);
      // All ones if the row comes after the bound. A branch here could not be predicted.
      const isAfter = 0 - +((Math.abs(gap) > 0 ? gap : compare(row, low + half)) > 0);
      low += (half + 1) & isAfter;
      count = (count + isAfter) >> 1;
    }
    targets[row] = low;
  }
  return targets;
}
