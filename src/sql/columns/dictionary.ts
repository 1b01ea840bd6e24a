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
