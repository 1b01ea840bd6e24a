// What a file is, by how it starts. The page asks this of dropped files before it loads any reader.
import { TRACE_OPENING } from './trace-format.ts';

export const SIGNATURE_BYTES = 64;

const SIGNATURES = {
  zstd: '\x28\xb5\x2f\xfd',
  gzip: '\x1f\x8b',
  zip: 'PK\x03\x04',
  lz4: 'LZ4Block',
  lzf: 'ZV\x01',
  snappy: '\x82SNAPPY',
};
type Packing = keyof typeof SIGNATURES;

export function packingOf(start: Uint8Array): Packing | undefined {
  const text = String.fromCharCode(...start.subarray(0, SIGNATURE_BYTES));
  return (Object.keys(SIGNATURES) as Packing[]).find((packing) => text.startsWith(SIGNATURES[packing]));
}

export function formatOf(firstLine: string): 'trace' | 'spark' | undefined {
  if (firstLine.startsWith(TRACE_OPENING)) return 'trace';
  return /^\{\s*"Event"\s*:\s*"(?:SparkListener|org\.apache\.spark\.|DBCEvent)/.test(firstLine) ? 'spark' : undefined;
}

/** A packed file may hold a log, which only unpacking can tell. */
export async function mayBeLog(file: Blob): Promise<boolean> {
  const start = new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer());
  return packingOf(start) !== undefined || formatOf(new TextDecoder().decode(start)) !== undefined;
}
