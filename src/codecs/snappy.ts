// Snappy's raw form. Each half's WebAssembly is compiled when it is first used.
import { readVarInt } from 'hyparquet/src/thrift.js';
import { snappyCompressor, snappyUncompressor } from 'hysnappy';
import { viewOf } from '../engine/files/bytes.ts';

let compress: ReturnType<typeof snappyCompressor> | undefined;
let uncompress: ReturnType<typeof snappyUncompressor> | undefined;

export const packSnappy = (bytes: Uint8Array): Uint8Array => (compress ??= snappyCompressor())(bytes);

export const unpackSnappy = (bytes: Uint8Array): Uint8Array =>
  (uncompress ??= snappyUncompressor())(bytes, readVarInt({ view: viewOf(bytes), offset: 0 }));
