import { Zstd } from '@hpcc-js/wasm-zstd';
import { packers } from '../engine/files/codecs.ts';

/** It is loaded apart from the other packers, being several times their size. */
export async function loadZstdPacker(): Promise<void> {
  const zstd = await Zstd.load();
  packers.zstd = (bytes) => zstd.compress(bytes);
}
