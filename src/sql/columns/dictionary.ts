import { Selection } from './selection.ts';
import { Vector } from './vector.ts';

/** A longer list is slow to intern. */
export const MOST_INTERNED = 4096;

/** Property keys are interned, so such a string is compared with a constant by its address. */
export const interned = (text: string): string => Object.keys({ [text]: 0 })[0];

/** The strings as a dictionary, if few are distinct. */
export function asDictionary(vector: Vector): Vector | undefined {
  const { values, length } = vector;
  const [numbers, rows, most] = [
    new Map<unknown, number>(),
    new Int32Array(length),
    Math.min(MOST_INTERNED, length / 4),
  ];
  for (let row = 0; row < length; row++) {
    rows[row] = numbers.get(values[row]) ?? numbers.set(values[row], numbers.size).size - 1;
    if (numbers.size > most) return undefined;
  }
  const entries = Array.from(numbers.keys(), (text) => text && interned(text as string));
  return new Vector(entries, null, new Selection(rows));
}

/** Gives NULL an entry of its own in a short list, so that work on the entries covers it too. */
export function withNullEntry(vector: Vector): Vector {
  const { storage, selection, isDictionary } = vector;
  if (!Array.isArray(storage) || !selection?.hasGaps || !isDictionary) return vector;
  const rows = new Int32Array(selection.rows);
  for (let row = 0; row < rows.length; row++) rows[row]++;
  return new Vector([null, ...storage], null, new Selection(rows));
}

/** Integers that lie close together, as days mostly do, as a dictionary of all from the least to the greatest. */
export function withRangeAsEntries(vector: Vector): Vector | undefined {
  if (!(vector.storage instanceof Int32Array) || vector.isDictionary || vector.length === 0) return undefined;
  const [integers, { isNull }] = [vector.dense.storage as Int32Array, vector.dense];
  let least = 2 ** 31 - 1;
  let most = -least - 1;
  for (let row = 0; row < integers.length; row++) {
    if (isNull !== null && isNull[row] !== 0) continue;
    if (integers[row] < least) least = integers[row];
    if (integers[row] > most) most = integers[row];
  }
  const size = Math.max(0, most - least + 1);
  if (4 * size > integers.length) return undefined;
  const rows = new Int32Array(integers.length);
  for (let row = 0; row < rows.length; row++) rows[row] = isNull?.[row] ? size : integers[row] - least;
  const entries = new Int32Array(size + (isNull ? 1 : 0)).map((_, at) => least + at);
  return new Vector(entries, isNull && new Uint8Array(size + 1).fill(1, size), new Selection(rows));
}
