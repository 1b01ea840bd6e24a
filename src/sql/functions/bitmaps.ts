// Sets of integers as bitmaps, for counting distinct values in steps.
import { runtimeError } from '../errors.ts';
import { BINARY, LONG } from '../types/data-type.ts';
import { add, quotient, remainder, subtract, type Long } from '../values/long.ts';
import { family, folding, type Declaration } from './declaration.ts';

const BYTES = 4096;
const BITS = 8 * BYTES;

function withBit(bitmap: Uint8Array, position: Long): Uint8Array {
  if (position < 0 || position >= BITS)
    throw runtimeError('INVALID_BITMAP_POSITION', `The position ${position} is not from 0 to ${BITS - 1}.`);
  bitmap[Number(position) >> 3] |= 1 << (Number(position) & 7);
  return bitmap;
}

function combining(
  help: string,
  start: number,
  combine: (a: number, b: number) => number,
  addBit?: typeof withBit,
): Declaration {
  const merge = (bitmap: Uint8Array, other: Uint8Array): Uint8Array =>
    bitmap.map((byte, at) => combine(byte, other[at] ?? 0));
  return {
    help,
    signature: 'col',
    takes: [addBit ? LONG : BINARY],
    returns: BINARY,
    nullable: false,
    fold: () =>
      folding<Uint8Array>({
        zero: () => new Uint8Array(BYTES).fill(start),
        add: addBit ?? merge,
        merge,
        result: (bitmap) => bitmap.slice(),
      }),
  };
}

const OF_INTEGER = { signature: 'col', takes: [LONG] };

export const BITMAPS = family({
  bitmap_bucket_number: {
    ...OF_INTEGER,
    help: 'Which bitmap an integer belongs in.',
    run: (value: Long) => (value > 0 ? add(quotient(subtract(value, 1), BITS), 1) : quotient(value, BITS)),
  },
  bitmap_bit_position: {
    ...OF_INTEGER,
    help: "An integer's place in its bitmap.",
    run: (value: Long) => remainder(value > 0 ? subtract(value, 1) : subtract(0, value), BITS),
  },
  bitmap_count: {
    help: 'How many bits of a bitmap are set.',
    signature: 'col',
    takes: [BINARY],
    returns: LONG,
    run: (bitmap: Uint8Array) => bitmap.reduce((count, byte) => count + byte.toString(2).replaceAll('0', '').length, 0),
  },
  bitmap_construct_agg: combining('A bitmap with these places set.', 0, (a, b) => a | b, withBit),
  bitmap_or_agg: combining('The union of the bitmaps.', 0, (a, b) => a | b),
  bitmap_and_agg: combining('The intersection of the bitmaps.', 255, (a, b) => a & b),
});
