// Why a record met its fate, and what else a batch did, in sentences.
import { eventTime as words } from '../../messages/en/eventTime.ts';
import { sumOf } from '../tallies.ts';
import { formatList, shorten } from '../wording.ts';
import type { TimeText } from './batches.ts';
import type { ChartRow, Point } from './event-time.ts';

const MOST_SENTENCES = 2;

const isBehind = ({ timeMs }: Point, { batch }: ChartRow): boolean =>
  timeMs <= (batch.sample.watermark?.evictionMs ?? -Infinity);

export const isDropped = ({ fate }: Point): boolean => fate === 'late' || fate === 'partly';

export function explainPoint(point: Point, row: ChartRow, timeText: TimeText): string {
  const { fate, label, timeMs, windowEndMs } = point;
  const [{ sample, query }, { dropsLate, kind }] = [row.batch, row.state];
  const [lateMs, evictionMs] = [sample.watermark?.lateMs ?? null, sample.watermark?.evictionMs ?? Infinity];
  const record = label ? words.record(shorten(label, 24), timeText(timeMs)) : words.unnamedRecord(timeText(timeMs));
  const [end, watermark] = [timeText(windowEndMs ?? timeMs), timeText(lateMs ?? 0)];
  if (fate === 'duplicate') return words.duplicate(record);
  if (fate === 'partly') return words.partlyLate(record, end, watermark);
  if (fate === 'late' && windowEndMs === undefined) return words.late(record, watermark);
  if (fate === 'late') return (kind === 'session' ? words.lateForSession : words.lateForWindow)(record, end, watermark);
  if (!isBehind(point, row)) return words.onTime(record);
  if (!dropsLate) return query.mode === 'complete' ? words.keptInCompleteMode(record) : words.keptByState(record);
  if ((windowEndMs ?? timeMs) <= evictionMs) return words.keptOneBatch(record);
  return (kind === 'session' ? words.keptInOpenSession : words.keptInOpenWindow)(record, end);
}

function closing({ bars, state, batch }: ChartRow, timeText: TimeText): string | false {
  const [closed, evictionMs] = [bars.filter(({ closes }) => closes), batch.sample.watermark?.evictionMs ?? null];
  if (closed.length === 0 || evictionMs === null) return false;
  if (state.kind !== 'aggregate' && state.kind !== 'session') return words.forgets(timeText(evictionMs));
  const spans = closed
    .sort((a, b) => a.fromMs - b.fromMs)
    .map(({ label, fromMs, toMs }) => `${label} ${timeText(fromMs)}–${timeText(toMs)}`.trim());
  return (batch.query.mode === 'append' ? words.closesAndWrites : words.closes)(
    timeText(evictionMs),
    formatList(spans, 2),
  );
}

function whyEmpty({ batch: { records, sample } }: ChartRow): string {
  if (records) return words.noneReach;
  return sample.watermark?.lateMs === sample.watermark?.evictionMs ? words.noRecords : words.onlyWatermark;
}

/** The most notable things first. */
export function explainBatch(row: ChartRow, timeText: TimeText): { text: string; isDrop: boolean }[] {
  const { points, state, batch } = row;
  const { evictionMs = null, nextMs = null } = batch.sample.watermark ?? {};
  const [dropped, { late }] = [points.findLast(isDropped), state.arrived];
  const duplicate = points.find(({ fate }) => fate === 'duplicate');
  const behind = points.find((point) => point.fate === 'accepted' && isBehind(point, row));
  const arrived = sumOf(Object.values(state.arrived), (count) => count);
  const explain = (point: Point | undefined): string | undefined => point && explainPoint(point, row, timeText);
  const reason = explain(dropped);
  const sentences = [
    reason,
    late > 1 && points.filter(isDropped).length > 1 && words.droppedInAll(late, arrived),
    explain(duplicate),
    explain(behind),
    closing(row, timeText),
    nextMs !== null && nextMs !== evictionMs && words.movesTo(timeText(nextMs)),
  ].filter((text) => typeof text === 'string');
  const told = sentences.length > 0 ? sentences : [arrived > 0 ? words.allTaken : whyEmpty(row)];
  return told.slice(0, MOST_SENTENCES).map((text) => ({ text, isDrop: text === reason }));
}
