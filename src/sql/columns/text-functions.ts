// Strings that are written straight into a buffer.
import { viewOf } from '../../engine/files/bytes.ts';
import { textVector } from './builder.ts';
import { copyBytes, Texts } from './texts.ts';
import { Vector } from './vector.ts';

/** A column of strings as buffers, with its selection if it has one. */
export function inBuffers(vector: Vector): Vector & { storage: Texts } {
  const { storage, selection } = vector;
  if (storage instanceof Texts) return vector as Vector & { storage: Texts };
  const isShort = selection && storage.length <= vector.length;
  return (isShort ? textVector(vector.entries).pick(selection) : textVector(vector)) as Vector & { storage: Texts };
}

/** For each row, the strings of all the columns end to end, or NULL if one is. */
export function joinTexts(columns: readonly Vector[], length: number): Vector {
  const [parts, ends, isNull] = [columns.map(inBuffers), new Int32Array(length + 1), new Uint8Array(length)];
  for (const {
    storage: { offsets },
    selection,
    isNull: mask,
  } of parts) {
    const rows = selection?.rows;
    for (let row = 0; row < length; row++) {
      const entry = rows ? rows[row] : row;
      if (entry < 0 || mask?.[entry]) isNull[row] = 1;
      else ends[row + 1] += offsets[entry + 1] - offsets[entry];
    }
  }
  let size = 0;
  for (let row = 0; row < length; row++) ends[row + 1] = size += isNull[row] ? 0 : ends[row + 1];
  const [bytes, places] = [new Uint8Array(size), ends.slice()];
  const target = viewOf(bytes);
  for (const { storage, selection } of parts) {
    const [source, { offsets }, rows] = [viewOf(storage.bytes), storage, selection?.rows];
    for (let row = 0; row < length; row++) {
      if (isNull[row]) continue;
      const entry = rows ? rows[row] : row;
      copyBytes(source, offsets[entry], offsets[entry + 1], target, places[row]);
      places[row] += offsets[entry + 1] - offsets[entry];
    }
  }
  return new Vector(new Texts(bytes, ends), isNull.includes(1) ? isNull : null);
}

const [ZERO, MINUS] = ['0', '-'].map((character) => character.charCodeAt(0));
const LONGEST_INT = 11;

export function integerTexts(vector: Vector): Vector {
  const { storage: integers, isNull, length } = vector.dense;
  if (!(integers instanceof Int32Array))
    return new Vector(Array.from(vector.values, (value) => (value === null ? null : `${value}`)));
  // Digits come last first, so the buffer is filled from its end.
  const [bytes, offsets] = [new Uint8Array(LONGEST_INT * length), new Int32Array(length + 1)];
  let place = (offsets[length] = bytes.length);
  for (let row = length - 1; row >= 0; row--) {
    let rest = Math.abs(integers[row]) >>> 0;
    do bytes[--place] = ZERO + (rest % 10);
    while ((rest = (rest / 10) >>> 0) > 0);
    if (integers[row] < 0) bytes[--place] = MINUS;
    offsets[row] = place;
  }
  return new Vector(new Texts(bytes, offsets).subarray(0, length), isNull);
}
