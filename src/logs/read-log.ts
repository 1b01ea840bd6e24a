// Reads a Spark event log or a trace, in any packing, into the events that the picture is drawn from.
import { errors } from '../messages/en/errors/logs.ts';
import { sumOf } from '../trace/tallies.ts';
import { formatCount } from '../trace/wording.ts';
import { LogError, NotALogError } from './log-error.ts';
import { chooseLog } from './log-files.ts';
import { firstBytes, linesOf, type LogFile } from './log-lines.ts';
import type { LineReader, LogSink } from './log-sink.ts';
import { formatOf, packingOf } from './signatures.ts';
import { SparkLogReader } from './spark/spark-log-reader.ts';
import { TraceReader } from './trace-reader.ts';

/** A file at hand, or one to fetch as it is read. */
export type GivenFile = { path: string; modified: number } & ({ blob: Blob } | { url: string; size: number });

function readable(file: GivenFile): LogFile & { whole(): Blob | Promise<Blob> } {
  if ('blob' in file)
    return { ...file, size: file.blob.size, stream: () => file.blob.stream(), whole: () => file.blob };
  const get = () => fetch(file.url, { cache: 'no-store' });
  return { ...file, stream: async () => (await get()).body!, whole: async () => (await get()).blob() };
}

/** Progress is told in steps of this size. */
const PROGRESS_STEP = 0.01;

async function findParts(files: readonly GivenFile[]): Promise<{ parts: LogFile[]; notes: string[] }> {
  const found = chooseLog(files.map(readable));
  const [first] = found.parts;
  if (packingOf(await firstBytes(first)) !== 'zip') return found;
  const { filesInZip } = await import('./zipped-log.ts');
  const zipped = chooseLog(await filesInZip(await first.whole()));
  return { parts: zipped.parts, notes: [...found.notes, ...zipped.notes] };
}

async function findFormat([first]: LogFile[]): Promise<'trace' | 'spark'> {
  if (first.size === 0) throw new NotALogError(errors.empty());
  try {
    for await (const [line] of linesOf(first, () => {})) {
      if (line === undefined) continue;
      const format = formatOf(line);
      if (format) return format;
      break;
    }
  } catch (error) {
    if (error instanceof LogError) throw error;
  }
  throw new NotALogError(errors.notALog());
}

/** Throws the `LogError` that `readLog` would begin with, having read only a first line. */
export async function checkLog(files: readonly GivenFile[]): Promise<void> {
  await findFormat((await findParts(files)).parts);
}

/** Feeds the parts' lines to a reader. Resolves to how many parts broke off before their end. */
async function feed(reader: LineReader, parts: LogFile[], sink: LogSink): Promise<number> {
  const size = sumOf(parts, (part) => part.size);
  let [read, told, broken] = [0, 0, 0];
  for (const part of parts) {
    const batches = linesOf(part, (bytes) => (read += bytes));
    const breakOff = (error: unknown): IteratorResult<string[]> => {
      if (error instanceof LogError) throw error;
      broken++;
      return { done: true, value: undefined };
    };
    for (let next; !(next = await batches.next().catch(breakOff)).done;) {
      if (!(await reader.take(next.value))) return batches.return(undefined).then(() => broken);
      if (read / size >= told + PROGRESS_STEP) await sink.progress((told = Math.min(1, read / size)));
    }
  }
  return broken;
}

/**
 * Resolves to what the user should know of the log. Damage costs only the lines that it touches; a `LogError` is
 * thrown where there is nothing to show.
 */
export async function readLog(files: readonly GivenFile[], sink: LogSink): Promise<string[]> {
  const { parts, notes } = await findParts(files);
  const reader = (await findFormat(parts)) === 'trace' ? new TraceReader(sink) : new SparkLogReader(sink);
  if ((await feed(reader, parts, sink)) > 0) notes.push(errors.cutOff());
  notes.push(...(await reader.finish()));
  const { damagedLines } = reader;
  if (damagedLines > 0)
    notes.push(damagedLines === 1 ? errors.oneLineLeftOut() : errors.linesLeftOut(formatCount(damagedLines)));
  return notes;
}
