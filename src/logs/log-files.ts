// Which files make up a log. Spark writes one file for an application, or a folder of numbered parts.
import { baseName } from '../engine/files/paths.ts';
import { errors } from '../messages/en/errors/logs.ts';
import { groupBy, maxOf } from '../trace/tallies.ts';
import { formatCount } from '../trace/wording.ts';
import { NotALogError } from './log-error.ts';

interface Listed {
  path: string;
  modified: number;
}

const ROLLING_PART = /^events_(\d+)_(.+?)(?:\.(?:zstd|lz4|lzf|snappy|gz))?(\.compact)?$/;
/** Checksums, markers, and what archivers add. */
const BYSTANDER = /^(?:\.|appstatus_|_SUCCESS$)/;

const nameOf = ({ path }: Listed): string => baseName(path.replaceAll('\\', '/'));

function inOrder<File extends Listed>(files: File[]): { parts: File[]; notes: string[] } {
  const numbered = files.map((file) => {
    const [, index = '1', , compact] = ROLLING_PART.exec(nameOf(file)) ?? [];
    return { file, index: Number(index), compact: compact !== undefined };
  });
  // A compacted part replaces all up to its number.
  const compacted = numbered.filter(({ compact }) => compact).sort((a, b) => b.index - a.index)[0];
  const kept = numbered
    .filter((part) => !compacted || part === compacted || part.index > compacted.index)
    .sort((a, b) => a.index - b.index);
  const isWhole = kept.every(({ index }, place) => index === (compacted?.index ?? 1) + place);
  const notes = [...(compacted ? [errors.compacted()] : []), ...(isWhole ? [] : [errors.partsMissing()])];
  return { parts: kept.map(({ file }) => file), notes };
}

/** The parts of the newest log among some files, in reading order. */
export function chooseLog<File extends Listed>(files: readonly File[]): { parts: File[]; notes: string[] } {
  const candidates = files.length === 1 ? files : files.filter((file) => !BYSTANDER.test(nameOf(file)));
  const logs = [...groupBy(candidates, (file) => ROLLING_PART.exec(nameOf(file))?.[2] ?? file.path)];
  const newness = (parts: File[]): number => maxOf(parts, ({ modified }) => modified);
  logs.sort(([a, these], [b, those]) => newness(those) - newness(these) || b.localeCompare(a, 'en', { numeric: true }));
  if (logs.length === 0) throw new NotALogError(errors.noLog());
  const { parts, notes } = inOrder(logs[0][1]);
  if (logs.length > 1) notes.unshift(errors.newest(formatCount(logs.length), nameOf(parts[0])));
  return { parts, notes };
}
