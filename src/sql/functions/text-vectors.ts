// Functions of one string that can spare a column in a buffer from being made into strings.
import { toArray, toColumn } from '../../rdd/records/column.ts';
import { Texts } from '../columns/texts.ts';
import { Vector } from '../columns/vector.ts';
import { utf8 } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import type { VectorRun } from './declaration.ts';

/** `inBuffer` gives a result for each string, or declines. Then, as for strings that are made already, `run` does. */
export const overTexts =
  (run: (text: string) => Value, inBuffer: (texts: Texts) => Int32Array | Texts | undefined): VectorRun =>
  ([column]) => {
    const { storage, isNull, selection } = column.storage instanceof Texts ? column.compact : column;
    const results = storage instanceof Texts && inBuffer(storage);
    if (results) return new Vector(results, isNull, selection);
    return new Vector(toColumn(toArray(column.values).map((text) => (text === null ? null : run(text as string)))));
  };

/** A character has one byte that does not start with the bits 10. */
export function characterCounts({ bytes, offsets, length }: Texts): Int32Array {
  const [counts, isAscii] = [new Int32Array(length), utf8.decoder.decode(bytes).length === bytes.length];
  for (let row = 0; row < length; row++) counts[row] = offsets[row + 1] - offsets[row];
  for (let row = 0; row < length && !isAscii; row++)
    for (let at = offsets[row]; at < offsets[row + 1]; at++) if ((bytes[at] & 0xc0) === 0x80) counts[row]--;
  return counts;
}

/** A change of case leaves each letter of ASCII in its place, so all the strings can be changed as one. */
export const inOneGo =
  (change: (text: string) => string) =>
  ({ bytes, offsets }: Texts): Texts | undefined => {
    const whole = utf8.decoder.decode(bytes);
    return whole.length === bytes.length ? new Texts(utf8.encoder.encode(change(whole)), offsets) : undefined;
  };
