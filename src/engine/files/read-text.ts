import { gunzipSync } from 'fflate';
import { message } from '../events/message.ts';
import type { RunningTask } from '../executor/running-task.ts';
import { SparkError } from '../spark-error.ts';
import type { FileSystem } from './file-system.ts';
import { isGzip, type FileSplit } from './splits.ts';

const [LF, CR] = [10, 13];
const SCAN_BYTES = 4096;
const BATCH_BYTES = 2 ** 16;
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A whole file, unpacked if its name ends in `.gz`. */
export function readWholeFile(files: FileSystem, path: string): Uint8Array {
  const bytes = files.read(path);
  try {
    return isGzip(path) ? gunzipSync(bytes) : bytes;
  } catch (error) {
    throw new SparkError(`${path} is not a valid gzip file: ${(error as Error).message}.`);
  }
}

/** The bytes of a split's lines, without a byte order mark. */
export function readSplit(files: FileSystem, split: FileSplit): Uint8Array {
  const { path, start, end } = split;
  const bytes = isGzip(path)
    ? readWholeFile(files, path)
    : files.read(path, start === 0 ? 0 : nextLineStart(files, split, start), nextLineStart(files, split, end));
  const hasMark = start === 0 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return hasMark ? bytes.subarray(3) : bytes;
}

/** Decodes as Spark does, and tells the user when that has spoiled characters. */
export function decodeText(bytes: Uint8Array, path: string, task: RunningTask): string {
  const text = utf8.decode(bytes);
  if (text.includes('\uFFFD')) {
    task.printer.notice(message('files.notUtf8', { path }));
  }
  return text;
}

/** CR, LF and CRLF all end a line. */
export function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** A split's lines, some at a time, so that those that have been used can be freed. */
export function* readLines(split: FileSplit, task: RunningTask): Generator<string[], undefined> {
  const bytes = readSplit(task.host.files, split);
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(LF, start + BATCH_BYTES) + 1 || bytes.length;
    yield splitLines(decodeText(bytes.subarray(start, end), split.path, task));
  }
}

/** Just past the first line end at or after `position`. */
function nextLineStart(files: FileSystem, { path, size }: FileSplit, position: number): number {
  for (let start = position; start < size; start += SCAN_BYTES) {
    const bytes = files.read(path, start, Math.min(size, start + SCAN_BYTES + 1));
    const at = bytes.subarray(0, SCAN_BYTES).findIndex((byte) => byte === LF || byte === CR);
    if (at >= 0) return start + at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1);
  }
  return size;
}
