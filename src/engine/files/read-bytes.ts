// The bytes of a text file or of one split of it, unpacked if its name says that it is packed.
import { errors } from '../../messages/en/errors/engine.ts';
import { SparkError } from '../spark-error.ts';
import { joinBytes } from './bytes.ts';
import { codecOfFile, unpackers, type Codec } from './codecs.ts';
import type { FileSystem } from './file-system.ts';
import type { FileSplit } from './splits.ts';

const [LF, CR] = [10, 13];
const SCAN_BYTES = 4096;

/** How files start that would be nonsense as text, in hexadecimal, with what to do about each. */
const NOT_TEXT: [signature: RegExp, advise: (path: string) => string][] = [
  [/^1f8b08/, (path) => errors.isPacked(path, 'gzip', '.gz')],
  [/^425a683.314159265359/, (path) => errors.isPacked(path, 'bzip2', '.bz2')],
  [/^28b52ffd/, (path) => errors.isPacked(path, 'zstd', '.zst')],
  [/^504b0304/, errors.isZip],
  [/^(fd377a585a00|377abcaf271c|526172211a07|04224d18)/, errors.isOddlyPacked],
  [/^5041523115/, errors.isParquet],
];

function checkIsText(path: string, bytes: Uint8Array): Uint8Array {
  const start = Array.from(bytes.subarray(0, 10), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const [, advise] = NOT_TEXT.find(([signature]) => signature.test(start)) ?? [];
  if (advise) throw new SparkError(advise(path));
  return bytes;
}

/** A file whose bytes are not what its name or its format says. */
export class DamagedFileError extends SparkError {}

function unpacking(path: string, codec: Codec, unpack: () => Uint8Array): Uint8Array {
  try {
    return unpack();
  } catch (error) {
    throw new DamagedFileError(errors.damagedFile(path, codec, (error as Error).message));
  }
}

export function readWholeFile(files: FileSystem, path: string): Uint8Array {
  const [bytes, codec] = [files.read(path), codecOfFile(path)];
  if (!codec || bytes.length === 0) return checkIsText(path, bytes);
  return unpacking(path, codec, () => joinBytes(unpackers[codec](bytes).map((block) => block.unpack())));
}

/** Just past the first line end at or after `position`, in `size` bytes that `read` gives. */
function nextLineStart(read: (start: number, end: number) => Uint8Array, size: number, position: number): number {
  for (let start = position; start < size; start += SCAN_BYTES) {
    const bytes = read(start, Math.min(size, start + SCAN_BYTES + 1));
    const at = bytes.subarray(0, SCAN_BYTES).findIndex((byte) => byte === LF || byte === CR);
    if (at >= 0) return start + at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1);
  }
  return size;
}

/** A packed file is cut between its blocks. The last line is finished from the blocks that follow. */
function readPackedSplit(files: FileSystem, { path, start, end }: FileSplit, codec: Codec): Uint8Array {
  const blocks = unpackers[codec](files.read(path));
  const own = blocks.filter((block) => block.start >= start && block.start < end);
  if (own.length === 0) return new Uint8Array();
  const parts = own.map((block) => block.unpack());
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  for (const block of blocks.filter((each) => each.start >= end)) {
    const part = block.unpack();
    parts.push(part);
    if (part.includes(LF) || part.subarray(0, -1).includes(CR)) break;
  }
  const bytes = joinBytes(parts);
  const lineAfter = (position: number): number =>
    nextLineStart((from, to) => bytes.subarray(from, to), bytes.length, position);
  return bytes.subarray(own[0] === blocks[0] ? 0 : lineAfter(0), lineAfter(length));
}

function readPlainSplit(files: FileSystem, { path, size, start, end }: FileSplit): Uint8Array {
  const lineAfter = (position: number): number =>
    nextLineStart((from, to) => files.read(path, from, to), size, position);
  return start === 0
    ? checkIsText(path, files.read(path, 0, lineAfter(end)))
    : files.read(path, lineAfter(start), lineAfter(end));
}

/** The bytes of a split's lines, without a byte order mark. */
export function readSplit(files: FileSystem, split: FileSplit): Uint8Array {
  const codec = split.size > 0 && codecOfFile(split.path);
  const bytes = codec
    ? unpacking(split.path, codec, () => readPackedSplit(files, split, codec))
    : readPlainSplit(files, split);
  const hasMark = split.start === 0 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return hasMark ? bytes.subarray(3) : bytes;
}
