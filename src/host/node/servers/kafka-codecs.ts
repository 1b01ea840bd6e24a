// Lets the client unpack all that Kafka's own producer can pack.
import { compressionsAlgorithms } from '@platformatic/kafka';
import { decompress } from 'fzstd';

/** Java writes snappy as a header, and then blocks that each follow their length. */
const JAVA_SNAPPY = { magic: Buffer.from('\x82SNAPPY\0', 'latin1'), headerBytes: 16 };

const { snappy, zstd } = compressionsAlgorithms;
const unpackBlock = snappy.decompressSync;

function unpackSnappy(bytes: Buffer): Buffer {
  if (!bytes.subarray(0, JAVA_SNAPPY.magic.length).equals(JAVA_SNAPPY.magic)) return unpackBlock(bytes);
  const blocks: Buffer[] = [];
  for (let at = JAVA_SNAPPY.headerBytes; at < bytes.length;) {
    const [start, length] = [at + 4, bytes.readUInt32BE(at)];
    blocks.push(Buffer.from(unpackBlock(bytes.subarray(start, (at = start + length)))));
  }
  return Buffer.concat(blocks);
}

export function completeCodecs(): void {
  Object.assign(snappy, { decompressSync: unpackSnappy });
  // The client would use Node's, which Node 20 lacks.
  Object.assign(zstd, { decompressSync: (bytes: Buffer) => Buffer.from(decompress(bytes)) });
}
