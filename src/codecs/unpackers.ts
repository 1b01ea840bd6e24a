// Loading this lets a thread read packed files. Parquet's pages are unpacked by the same functions.
import { decompress } from 'fzstd';
import { Z_NO_FLUSH, Z_OK, Z_STREAM_END, zlibInflate, zlibInflateInit2, zlibInflateReset, ZStream } from 'pako';
import { joinBytes } from '../engine/files/bytes.ts';
import { unpackers, type PackedBlock } from '../engine/files/codecs.ts';
import { bzip2Blocks } from './bzip2-blocks.ts';
import { unpackFramed } from './hadoop-framing.ts';
import { unpackLz4 } from './lz4.ts';
import { unpackSnappy } from './snappy.ts';

/** zlib's way to ask for the largest window, under the header of either gzip or zlib. */
const EITHER_HEADER = 32 + 15;

/** Reads on past the end of a stream, since joining gzip or deflate files makes a valid one. */
export function inflateAll(bytes: Uint8Array, expected = 4 * bytes.length): Uint8Array {
  const [stream, parts] = [new ZStream(), [] as Uint8Array[]];
  zlibInflateInit2(stream, EITHER_HEADER);
  Object.assign(stream, { input: bytes, next_in: 0, avail_in: bytes.length });
  for (let status = Z_OK as number; status !== Z_STREAM_END || stream.avail_in > 0;) {
    if (status === Z_STREAM_END) zlibInflateReset(stream);
    if (stream.avail_out === 0) {
      const output = new Uint8Array(expected + 1);
      Object.assign(stream, { output, next_out: 0, avail_out: output.length });
    }
    const from = stream.next_out;
    status = zlibInflate(stream, Z_NO_FLUSH);
    if (status !== Z_OK && status !== Z_STREAM_END) throw new Error(stream.msg || 'it is cut short');
    parts.push(stream.output.subarray(from, stream.next_out));
  }
  return joinBytes(parts);
}

export const unpackZstd = (bytes: Uint8Array): Uint8Array => decompress(bytes);

export const unpackFramedLz4 = (bytes: Uint8Array): Uint8Array =>
  unpackFramed(bytes, (chunk, most) => unpackLz4(chunk, new Uint8Array(most)));

const asOneBlock =
  (unpack: (bytes: Uint8Array) => Uint8Array) =>
  (bytes: Uint8Array): PackedBlock[] => [{ start: 0, unpack: () => unpack(bytes) }];

Object.assign(unpackers, {
  gzip: asOneBlock(inflateAll),
  deflate: asOneBlock(inflateAll),
  bzip2: bzip2Blocks,
  lz4: asOneBlock(unpackFramedLz4),
  snappy: asOneBlock((bytes) => unpackFramed(bytes, unpackSnappy)),
  zstd: asOneBlock(unpackZstd),
} satisfies typeof unpackers);
