// Strings that are written straight into a buffer.
import { viewOf } from '../../engine/files/bytes.ts';
import { textVector } from './builder.ts';
import { Texts } from './texts.ts';
import { Vector } from './vector.ts';

/** A column of strings as buffers, with its selection if it has one. */
export function inBuffers(vector: Vector): Vector & { storage: Texts } {
  const { storage, selection } = vector;
  if (storage instanceof Texts) return vector as Vector & { storage: Texts };
  const isShort = selection && storage.length <= vector.length;
  return (isShort ? textVector(vector.entries).pick(selection) : textVector(vector)) as Vector & { storage: Texts };
}

/** Bytes are copied this many at a time, with no test for the last few, so both buffers have as many to spare. */
const STRIDE = 8;

interface Part {
  source: DataView;
  offsets: Int32Array;
  rows: Int32Array | null;
}

/** Adds the length of each row's string to `sizes`, and marks the NULLs. */
function measuredPart(column: Vector, sizes: Int32Array, isNull: Uint8Array): Part {
  const { storage, selection, isNull: mask } = inBuffers(column.storage.length > column.length ? column.dense : column);
  const [{ bytes, offsets }, rows] = [storage, selection?.rows ?? null];
  for (let row = 0; row < isNull.length; row++) {
    const entry = rows === null ? row : rows[row];
    if (entry < 0 || (mask !== null && mask[entry] !== 0)) isNull[row] = 1;
    else sizes[row] += offsets[entry + 1] - offsets[entry];
  }
  const padded = new Uint8Array(bytes.length + STRIDE);
  padded.set(bytes);
  return { source: viewOf(padded), offsets, rows };
}

/** What a copy overshoots is written over by the next. */
function copyRows(parts: Part[], isNull: Uint8Array, target: DataView): void {
  for (let row = 0, place = 0; row < isNull.length; row++) {
    if (isNull[row] !== 0) continue;
    for (let part = 0; part < parts.length; part++) {
      const { source, offsets, rows } = parts[part];
      const entry = rows === null ? row : rows[row];
      const end = offsets[entry + 1];
      let at = offsets[entry];
      for (; at < end; at += STRIDE, place += STRIDE) {
        target.setInt32(place, source.getInt32(at, true), true);
        target.setInt32(place + 4, source.getInt32(at + 4, true), true);
      }
      place -= at - end;
    }
  }
}

/** For each row, the strings of all the columns end to end, or NULL if one is. */
export function joinTexts(columns: readonly Vector[], length: number): Vector {
  const [ends, isNull] = [new Int32Array(length + 1), new Uint8Array(length)];
  const parts = columns.map((column) => measuredPart(column, ends.subarray(1), isNull));
  let size = 0;
  for (let row = 0; row < length; row++) ends[row + 1] = size += isNull[row] === 0 ? ends[row + 1] : 0;
  const bytes = new Uint8Array(size + STRIDE);
  copyRows(parts, isNull, viewOf(bytes));
  return new Vector(new Texts(bytes.subarray(0, size), ends), isNull.includes(1) ? isNull : null);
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
