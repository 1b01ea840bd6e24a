// The batches of streaming queries, and how their times are written.
import type { BatchSample, Cell, QueryBatch, StateSample } from '../../engine/events/query-schema.ts';
import type { StreamBatch } from '../model/libraries.ts';

export type SampledBatch = StreamBatch & { query: QueryBatch; sample: BatchSample };

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

/** Those of a batch's query that have ended, up to that batch. */
export const sampledUpTo = (batches: StreamBatch[], last: StreamBatch | undefined): SampledBatch[] =>
  batches.filter((batch): batch is SampledBatch =>
    Boolean(last && batch.sample && batch.query && batch.query.id === last.query?.id && batch.number <= last.number),
  );

export const hasTimes = ({ arrivals, rows }: StateSample): boolean =>
  arrivals.length > 0 || rows.some(({ span }) => span);

export type TimeText = (ms: number) => string;

/** Writes times as briefly as tells these apart: the date only over several days, and seconds only if some have them. */
export function timeTextFor(times: number[]): TimeText {
  const [least, most] = [
    times.reduce((a, b) => Math.min(a, b), Infinity),
    times.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const areWhole = (unit: number): boolean => times.every((ms) => ms % unit === 0);
  const from =
    most - least > 300 * DAY ? 0 : most - least >= DAY || areWhole(DAY) ? 'YYYY-'.length : 'YYYY-MM-DDT'.length;
  const last = areWhole(DAY)
    ? 'DD'
    : areWhole(MINUTE)
      ? 'mm'
      : areWhole(SECOND) || most - least > 5 * SECOND
        ? 'ss'
        : 'SSS';
  const to = 'YYYY-MM-DDTHH:mm:ss.SSS'.indexOf(last) + last.length;
  return (ms) => new Date(ms).toISOString().slice(from, to).replace('T', ' ');
}

export const timesIn = (cells: Cell[]): number[] => cells.flatMap((cell) => (typeof cell === 'string' ? [] : cell));

export const cellText = (cell: Cell, timeText: TimeText): string =>
  typeof cell === 'string' ? cell : timesIn([cell]).map(timeText).join('–');
