import { errors } from '../../messages/en/errors/engine.ts';
import { message } from '../events/message.ts';
import type { RunningTask } from '../executor/running-task.ts';
import { LIMITS } from '../limits.ts';
import { SparkError } from '../spark-error.ts';
import { readSplit } from './read-bytes.ts';
import type { FileSplit } from './splits.ts';

const LF = 10;
const PART_BYTES = 2 ** 16;
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Decodes as Spark does. In a task, it tells the user when that has spoiled characters. */
export function decodeText(bytes: Uint8Array, path: string, task?: RunningTask): string {
  // Past the limit, a browser's decoder gives an empty string and no error.
  if (bytes.length > LIMITS.stringLength) {
    const limit = LIMITS.stringLength.toLocaleString('en');
    throw new SparkError(errors.lineTooLong(path, limit));
  }
  const text = utf8.decode(bytes);
  if (task && text.includes('\uFFFD')) task.printer.notice(message('files.notUtf8', { path }));
  return text;
}

/** CR, LF and CRLF all end a line. */
export function splitLines(text: string): string[] {
  const lines = text.split(text.includes('\r') ? /\r\n?|\n/ : '\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Cuts after line ends. The strings made from one part are garbage before the next, which is cheap to collect. */
export function* inWholeLines(bytes: Uint8Array): Iterable<Uint8Array> {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf(LF, start + PART_BYTES) + 1 || bytes.length;
    yield bytes.subarray(start, end);
  }
}

/** A split's lines, some at a time. */
export function* readLines(split: FileSplit, task: RunningTask): Generator<string[], undefined> {
  for (const part of inWholeLines(readSplit(task.host.files, split)))
    yield splitLines(decodeText(part, split.path, task));
}
