// Small numbers, in runs and packed bits: levels, or places in a dictionary.
import { readVarInt } from 'hyparquet/src/thrift.js';
import { viewOf } from '../../../engine/files/bytes.ts';

/** Up to this width, the four bytes in which a number starts hold all of it. */
const NARROW = 25;

/** Any width, and up to the last byte. A writer may leave out the padding of the last group. */
function bitsAt(bytes: Uint8Array, start: number, bit: number, width: number): number {
  let whole = 0;
  for (let at = (bit + width - 1) >> 3; at >= bit >> 3; at--) whole = whole * 256 + (bytes[start + at] ?? 0);
  return ((whole / (1 << (bit & 7))) & (-1 >>> (32 - width))) >>> 0;
}

/** Fills `numbers` from `filled` up to `end`, and gives the largest. It reads up to four bytes past them. */
function unpackNarrow(
  view: DataView,
  start: number,
  width: number,
  numbers: Int32Array,
  filled: number,
  end: number,
): number {
  const mask = (1 << width) - 1;
  let most = 0;
  for (let bit = 0; filled < end; bit = (bit + width) | 0) {
    const number = (view.getInt32(start + (bit >> 3), true) >> (bit & 7)) & mask;
    numbers[filled++] = number;
    if (number > most) most = number;
  }
  return most;
}

/** Throws unless all are below `limit`. */
export function decodeRuns(bytes: Uint8Array, width: number, count: number, limit: number): Int32Array {
  const numbers = new Int32Array(count);
  const reader = { view: viewOf(bytes), offset: 0 };
  let most = count > 0 ? 0 : -1;
  for (let filled = 0; width > 0 && filled < count;) {
    const header = readVarInt(reader);
    const start = reader.offset;
    const size = header >>> 1;
    if (header & 1) {
      const end = Math.min(count, filled + 8 * size);
      const quick = width > NARROW ? 0 : Math.max(0, Math.floor((8 * (bytes.length - start - 4)) / width));
      most = Math.max(most, unpackNarrow(reader.view, start, width, numbers, filled, Math.min(end, filled + quick)));
      for (let at = quick; filled + at < end; at++)
        most = Math.max(most, (numbers[filled + at] = bitsAt(bytes, start, at * width, width)));
      filled = end;
      reader.offset += size * width;
    } else {
      const number = bitsAt(bytes, start, 0, width);
      numbers.fill(number, filled, (filled += size));
      most = Math.max(most, number);
      reader.offset += (width + 7) >> 3;
    }
  }
  if (most >= limit) throw new Error('a page has a number that stands for nothing');
  return numbers;
}

/** Whether they are one run of `level`, as the levels of a page with no NULL are. */
export function areAllAt(level: number, bytes: Uint8Array, count: number): boolean {
  const reader = { view: viewOf(bytes), offset: 0 };
  const header = count > 0 ? readVarInt(reader) : 1;
  return header === 2 * count && bytes[reader.offset] === level;
}
