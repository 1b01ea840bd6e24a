// What the Stream panel shows. Records come from the tasks' own samples, so showing them runs no job.
import type { StreamInfo } from '../engine/events/stream-schema.ts';
import { splitPair } from './advice/record-text.ts';
import type { TracedApplication } from './model/application.ts';
import type { TracedJob } from './model/jobs.ts';
import type { StreamBatch, StreamRun } from './model/libraries.ts';
import { sumOf } from './tallies.ts';

export interface Contents {
  records: string[];
  count: number;
  /** Whether every partition has been read to its end. */
  isCounted: boolean;
}

function contentsOf(application: TracedApplication, id: number | undefined): Contents {
  const rdd = application.rdds.get(id ?? -1);
  const visits = [...(rdd?.visits ?? [])]
    .sort(([a], [b]) => a - b)
    .map(([, all]) => all.find(({ complete }) => complete) ?? all[all.length - 1]);
  return {
    records: visits.flatMap(({ records }) => records),
    count: sumOf(visits, ({ count }) => count ?? 0),
    isCounted: visits.filter(({ complete }) => complete).length === rdd?.partitions,
  };
}

/** What the sources gave for a batch. */
export function inputOf(application: TracedApplication, run: StreamRun, batch: StreamBatch): Contents {
  const parts = run.streams.flatMap(({ id, kind }) =>
    kind === 'input' ? contentsOf(application, batch.rdds.get(id)) : [],
  );
  return {
    records: parts.flatMap(({ records }) => records),
    count: batch.records ?? sumOf(parts, ({ count }) => count),
    isCounted: batch.records !== null || (parts.length > 0 && parts.every(({ isCounted }) => isCounted)),
  };
}

/** The time that a batch has, on the stream's clock. A query's has none unless its trigger sets one. */
export const intervalOf = (run: StreamRun, batch: StreamBatch): number | null =>
  run.streams.length > 0 ? run.intervalMs : (batch.query?.intervalMs ?? null);

/** The number that the program knows it by. */
export const numberOf = ({ number, query }: StreamBatch): number => query?.batch ?? number;

export const jobsOf = (application: TracedApplication, batch: StreamBatch): TracedJob[] =>
  batch.jobs.flatMap((id) => application.jobs.get(id) ?? []);

/** The job that did most of a batch's work. */
export function mainJob(application: TracedApplication, batch: StreamBatch): TracedJob | undefined {
  return jobsOf(application, batch).sort((a, b) => b.tasks.length - a.tasks.length)[0];
}

/** The batches after `after`, up to and including `last`. */
export interface Span {
  after: number;
  last: number;
}

export const lastSlide = ({ slide }: StreamInfo, batch: number): number => batch - (batch % slide);

/** Where a window stands after a batch, and what its last slide changed. Null before its first. */
export function windowAt(stream: StreamInfo, batch: number): Record<'covers' | 'enters' | 'leaves', Span> | null {
  const { slide, window = slide } = stream;
  const last = lastSlide(stream, batch);
  const span = (from: number, to: number): Span => ({ after: Math.max(0, from), last: Math.max(0, to) });
  if (last === 0) return null;
  return {
    covers: span(last - window, last),
    enters: span(last - Math.min(slide, window), last),
    leaves: span(last - slide - window, last - Math.max(slide, window)),
  };
}

/** A call such as `countByWindow` makes several streams. This is the one that it returned. */
export function resultOf(run: StreamRun, stream: StreamInfo): StreamInfo {
  return run.streams.reduce((last, next) => {
    const continues = next.kind === 'transformed' && next.operation === last.operation && next.parents[0] === last.id;
    return last.name === null && continues ? next : last;
  }, stream);
}

export interface TableRow {
  key: string;
  /** Null for a record that is not a pair. */
  value: string | null;
  change: 'new' | 'changed' | 'gone' | null;
  before?: string;
}

const isWhole = ({ records, count, isCounted }: Contents): boolean => isCounted && records.length === count;

function valuesByKey({ records }: Contents): Map<string, string> | null {
  const pairs = records.flatMap((text) => splitPair(text) ?? []);
  const values = new Map(pairs.map(({ key, value }) => [key, value]));
  return values.size === records.length ? values : null;
}

/** A stream's records after a batch. Where each has a key of its own, they are compared with those one slide earlier. */
export function tableOf(application: TracedApplication, run: StreamRun, stream: StreamInfo, batch: number) {
  const at = (number: number): Contents =>
    number > 0
      ? contentsOf(application, run.batches.get(number)?.rdds.get(stream.id))
      : { records: [], count: 0, isCounted: true };
  const last = lastSlide(stream, batch);
  const [current, previous] = [at(last), at(last - stream.slide)];
  const [now, before] = [valuesByKey(current), valuesByKey(previous)];
  if (!now) return { ...current, rows: current.records.map((key): TableRow => ({ key, value: null, change: null })) };
  const rows = [...now].map(([key, value]): TableRow => {
    const old = before?.get(key);
    if (old === undefined) return { key, value, change: before && isWhole(previous) ? 'new' : null };
    return old === value ? { key, value, change: null } : { key, value, change: 'changed', before: old };
  });
  for (const [key, value] of isWhole(current) ? (before ?? []) : []) {
    if (!now.has(key)) rows.push({ key, value, change: 'gone' });
  }
  return { ...current, rows: rows.sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true })) };
}
