// LZ4's block format: runs of literal bytes, each followed by a copy of bytes that came before.
import { viewOf } from '../engine/files/bytes.ts';

const SHORTEST_COPY = 4;
const FARTHEST_COPY = 0xffff;
/** The format ends a block with literals, and starts no copy near the end. */
const [LAST_LITERALS, LAST_COPY] = [5, 12];

/** Gives the part of `output` that it filled. */
export function unpackLz4(input: Uint8Array, output: Uint8Array): Uint8Array {
  let [at, filled] = [0, 0];
  const readLength = (start: number): number => {
    let length = start;
    for (let more = start === 15; more; more = input[at++] === 255) length += input[at];
    if (!(filled + length <= output.length)) throw new Error('an LZ4 block is longer than it says');
    return length;
  };
  while (at < input.length) {
    const token = input[at++];
    for (let count = readLength(token >> 4); count > 0; count--) output[filled++] = input[at++];
    if (at === input.length) break;
    const distance = input[at++] | (input[at++] << 8);
    if (distance === 0 || distance > filled) throw new Error('an LZ4 block is damaged');
    for (let count = readLength(token & 15) + SHORTEST_COPY; count > 0; count--, filled++)
      output[filled] = output[filled - distance];
  }
  return output.subarray(0, filled);
}

export function packLz4(input: Uint8Array): Uint8Array {
  const [view, output] = [viewOf(input), new Uint8Array(input.length + Math.ceil(input.length / 255) + 16)];
  const lastSeen = new Int32Array(2 ** 14).fill(-1);
  let [written, filled] = [0, 0];
  const writeLength = (length: number): void => {
    for (let rest = length - 15; rest >= 0; rest -= 255) output[filled++] = Math.min(rest, 255);
  };
  const writeLiterals = (end: number, extraCopied: number): void => {
    output[filled++] = (Math.min(end - written, 15) << 4) | Math.min(extraCopied, 15);
    writeLength(end - written);
    while (written < end) output[filled++] = input[written++];
  };
  for (let at = 0; at < input.length - LAST_COPY; at = Math.max(at + 1, written)) {
    const word = view.getInt32(at);
    const slot = Math.imul(word, 0x9e3779b1) >>> 18;
    const from = lastSeen[slot];
    lastSeen[slot] = at;
    if (from < 0 || at - from > FARTHEST_COPY || view.getInt32(from) !== word) continue;
    let length = SHORTEST_COPY;
    while (at + length < input.length - LAST_LITERALS && input[from + length] === input[at + length]) length++;
    writeLiterals(at, length - SHORTEST_COPY);
    output[filled++] = at - from;
    output[filled++] = (at - from) >> 8;
    writeLength(length - SHORTEST_COPY);
    written += length;
  }
  writeLiterals(input.length, 0);
  return output.subarray(0, filled);
}
