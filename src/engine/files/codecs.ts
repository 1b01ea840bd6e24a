// The ways in which files are packed. Their code is in src/codecs, which a thread loads only when it is needed.
import { errors } from '../../messages/en/errors/engine.ts';
import type { ExecutorPool } from '../driver/executor-pool.ts';
import { SparkError } from '../spark-error.ts';

/** By codec, the endings of its files' names, of which the first is written, and Hadoop's classes for it. */
const CODECS = {
  gzip: { suffixes: ['.gz', '.gzip'], classes: ['GzipCodec'] },
  bzip2: { suffixes: ['.bz2'], classes: ['BZip2Codec'] },
  deflate: { suffixes: ['.deflate'], classes: ['DeflateCodec', 'DefaultCodec'] },
  lz4: { suffixes: ['.lz4'], classes: ['Lz4Codec'] },
  snappy: { suffixes: ['.snappy'], classes: ['SnappyCodec'] },
  zstd: { suffixes: ['.zst', '.zstd'], classes: ['ZStandardCodec'] },
};

export type Codec = keyof typeof CODECS;
export const CODEC_NAMES = Object.keys(CODECS) as Codec[];

/** A part of a packed file that can be unpacked alone. `start` is where it lies in the file. */
export interface PackedBlock {
  start: number;
  unpack(): Uint8Array;
}

/** Filled by the modules of src/codecs as they load. Only Parquet has LZ4 without Hadoop's framing. */
export const packers = {} as Record<Codec | 'rawLz4', (bytes: Uint8Array) => Uint8Array>;
export const unpackers = {} as Record<Codec, (bytes: Uint8Array) => PackedBlock[]>;

export const suffixOf = (codec: Codec | undefined): string => (codec ? CODECS[codec].suffixes[0] : '');

export function codecOfFile(path: string): Codec | undefined {
  const suffix = path.slice(path.lastIndexOf('.')).toLowerCase();
  return CODEC_NAMES.find((codec) => CODECS[codec].suffixes.includes(suffix));
}

export const isSplittable = (path: string): boolean => (codecOfFile(path) ?? 'bzip2') === 'bzip2';

/** The class may be named with or without its package. */
export const findCodecOfClass = (name: string): Codec | undefined =>
  CODEC_NAMES.find((codec) => CODECS[codec].classes.includes(name.replace(/^org\.apache\.hadoop\.io\.compress\./, '')));

export function codecOfClass(name: string): Codec {
  const codec = findCodecOfClass(name);
  if (codec) return codec;
  const known = CODEC_NAMES.map((each) => CODECS[each].classes[0]).join(', ');
  throw new SparkError(errors.noCodec(name, known));
}

export function requirePacker(pool: ExecutorPool, codec: keyof typeof packers | undefined): void {
  if (codec) pool.requireLibrary(codec === 'zstd' ? 'zstdPacker' : 'packers');
}

export function requireUnpackers(pool: ExecutorPool, files: readonly { path: string }[]): void {
  if (files.some(({ path }) => codecOfFile(path))) pool.requireLibrary('unpackers');
}
