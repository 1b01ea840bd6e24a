// How Hadoop stores LZ4 and Snappy: a block's unpacked length, and then its chunks, each after its packed length.
import { joinBytes, viewOf } from '../engine/files/bytes.ts';

/** Well within the buffer that Hadoop unpacks a chunk into. */
const BLOCK_BYTES = 2 ** 17;

export function packFramed(bytes: Uint8Array, pack: (block: Uint8Array) => Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    const block = bytes.subarray(start, start + BLOCK_BYTES);
    const [lengths, packed] = [new Uint8Array(8), pack(block)];
    viewOf(lengths).setUint32(0, block.length);
    viewOf(lengths).setUint32(4, packed.length);
    parts.push(lengths, packed);
  }
  return joinBytes(parts);
}

/** `unpack` is told how many bytes its chunk can make at most. */
export function unpackFramed(bytes: Uint8Array, unpack: (chunk: Uint8Array, most: number) => Uint8Array): Uint8Array {
  const [view, parts] = [viewOf(bytes), [] as Uint8Array[]];
  for (let at = 0; at < bytes.length;) {
    let missing = view.getUint32(at);
    for (at += 4; missing > 0;) {
      const end = at + 4 + view.getUint32(at);
      if (end > bytes.length) throw new Error("it is cut short, or lacks Hadoop's framing");
      const part = unpack(bytes.subarray(at + 4, end), missing);
      parts.push(part);
      missing -= part.length;
      at = end;
    }
  }
  return joinBytes(parts);
}
