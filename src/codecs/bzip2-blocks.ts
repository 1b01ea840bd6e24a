// Finds bzip2's blocks as Hadoop does, by the 48 bits that start each, so that a split unpacks only its own.
import { decodeBlock } from '@openpgp/seek-bzip';
import type { PackedBlock } from '../engine/files/codecs.ts';

const [BLOCK_MARK, END_MARK] = [0x314159265359, 0x177245385090];
/** The mark of the end, a checksum, and up to seven bits that fill the byte. */
const END_BYTES = 11;

/** The positions, in bits, at which a mark lies. */
function positionsOf(mark: number, bytes: Uint8Array): number[] {
  const bitsAt = (position: number): number => {
    const [at, shift] = [Math.floor(position / 8), 8 - (position % 8)];
    let bits = 0;
    for (let next = at; next < at + 6; next++)
      bits = bits * 256 + ((((bytes[next] << 8) | bytes[next + 1]) >> shift) & 255);
    return bits;
  };
  const positions: number[] = [];
  for (let shift = 0; shift < 8; shift++) {
    const [second, third] = [32, 24].map((bits) => Math.floor(mark / 2 ** (bits + shift)) % 256);
    for (let at = bytes.indexOf(second); at >= 0; at = bytes.indexOf(second, at + 1))
      if (bytes[at + 1] === third && bitsAt(8 * (at - 1) + shift) === mark) positions.push(8 * (at - 1) + shift);
  }
  return positions.sort((a, b) => a - b);
}

export function bzip2Blocks(file: Uint8Array): PackedBlock[] {
  if (String.fromCharCode(...file.subarray(0, 3)) !== 'BZh') throw new Error('it does not start as one');
  if (!positionsOf(END_MARK, file.subarray(-END_BYTES)).some((position) => position <= 8))
    throw new Error('it is cut short');
  // Files that were joined may differ in the size of their blocks, so the header is made to allow the largest.
  const bytes = new Uint8Array(file);
  bytes[3] = '9'.charCodeAt(0);
  return positionsOf(BLOCK_MARK, bytes).map((position) => ({
    start: Math.floor(position / 8),
    unpack: () => decodeBlock(bytes, position),
  }));
}
