// Small numbers, in runs and packed bits: levels, or places in a dictionary.
import { readVarInt } from 'hyparquet/src/thrift.js';
import { viewOf } from '../../../engine/files/bytes.ts';

/** Up to this width, the four bytes in which a number starts hold all of it. */
const NARROW = 25;

/** Any width, and up to the last byte. A writer may leave out the padding of the last group. */
function bitsAt(bytes: Uint8Array, start: number, bit: number, width: number): number {
  let whole = 0;
  for (let at = (bit + width - 1) >> 3; at >= bit >> 3; at--) whole = whole * 256 + (bytes[start + at] ?? 0);
  return (Math.floor(whole / (1 << (bit & 7))) % 2 ** width) | 0;
}

export function decodeRuns(bytes: Uint8Array, width: number, count: number): Int32Array {
  const [numbers, view, mask] = [new Int32Array(count), viewOf(bytes), 2 ** Math.min(width, NARROW) - 1];
  const reader = { view, offset: 0 };
  for (let filled = 0; width > 0 && filled < count;) {
    const header = readVarInt(reader);
    const [start, size] = [reader.offset, header >>> 1];
    if (header & 1) {
      const end = Math.min(count, filled + 8 * size);
      const quick = width > NARROW ? 0 : Math.min(end, filled + Math.floor((8 * (bytes.length - start - 4)) / width));
      let bit = 0;
      for (; filled < quick; bit += width)
        numbers[filled++] = (view.getInt32(start + (bit >> 3), true) >> (bit & 7)) & mask;
      for (; filled < end; bit += width) numbers[filled++] = bitsAt(bytes, start, bit, width);
      reader.offset += size * width;
    } else {
      numbers.fill(bitsAt(bytes, start, 0, width), filled, (filled += size));
      reader.offset += (width + 7) >> 3;
    }
  }
  return numbers;
}

/** Whether they are one run of `level`, as the levels of a page with no NULL are. */
export function areAllAt(level: number, bytes: Uint8Array, count: number): boolean {
  const reader = { view: viewOf(bytes), offset: 0 };
  const header = count > 0 ? readVarInt(reader) : 1;
  return header === 2 * count && bytes[reader.offset] === level;
}
