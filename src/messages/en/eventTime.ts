import { area } from '../area.ts';
import { formatCount } from '../quantities.ts';

const reached = (watermark: string): string => `the watermark had reached ${watermark}`;

/** The picture of event time against arrival. */
export const eventTime = area('eventTime', {
  axis: 'Event time →',
  chart: 'Event time against arrival',
  batches: 'Batches',
  batch: (number: number) => `Batch ${number}`,
  earlier: 'Earlier batch',
  later: 'Later batch',
  showLineage: 'Lineage',
  operator: 'Operator',
  empty: 'no rows',
  someOf: (drawn: number, count: string) => `${drawn} of ${count}`,
  watermarkAt: (time: string) => `watermark ${time}`,
  closed: 'closed',
  dropped: 'dropped',
  droppedCount: (count: number) => `${formatCount(count)} dropped`,
  partly: 'partly dropped',
  repeated: 'duplicate',
  keyRecord: 'record',
  keyLeft: 'left',
  keyRight: 'right',
  keyWindow: 'open window',
  keyHeld: 'in state',
  keyEvicted: 'evicted',
  waiting: 'Records appear here as they arrive.',

  record: (label: string, time: string) => `${label} at ${time}`,
  unnamedRecord: (time: string) => `The record at ${time}`,
  onTime: (record: string) => `${record} is in time.`,
  late: (record: string, watermark: string) => `${record} is dropped: ${reached(watermark)}.`,
  lateForWindow: (record: string, end: string, watermark: string) =>
    `${record} is dropped: its window ended at ${end}, and ${reached(watermark)}.`,
  lateForSession: (record: string, end: string, watermark: string) =>
    `${record} is dropped: its session would end at ${end}, and ${reached(watermark)}.`,
  partlyLate: (record: string, end: string, watermark: string) =>
    `${record} is dropped from its window that ended at ${end}, as ${reached(watermark)}. A later window counts it.`,
  duplicate: (record: string) => `${record} is a duplicate: its key is in the state.`,
  keptInOpenWindow: (record: string, end: string) =>
    `${record} is behind the watermark but counts, as its window is open until ${end}.`,
  keptInOpenSession: (record: string, end: string) =>
    `${record} is behind the watermark but counts, as its session lasts at least until ${end}.`,
  keptOneBatch: (record: string) => `${record} just counts: it is judged by the watermark of the batch before.`,
  keptInCompleteMode: (record: string) => `${record} is behind the watermark, but complete mode drops nothing.`,
  keptByState: (record: string) => `${record} is behind the watermark, which this state does not use.`,
  droppedInAll: (late: number, all: number) => `${formatCount(late)} of ${formatCount(all)} rows are dropped.`,
  closes: (watermark: string, windows: string) => `The watermark, at ${watermark}, closes ${windows}.`,
  closesAndWrites: (watermark: string, windows: string) =>
    `The watermark, at ${watermark}, closes ${windows}, which append mode now writes.`,
  forgets: (watermark: string) => `The watermark, at ${watermark}, evicts the rows that it has passed.`,
  movesTo: (watermark: string) => `The watermark moves to ${watermark} for the next batch.`,
  allTaken: 'Every record is taken in.',
  noneReach: 'No record reaches the state. One is left out if its time is NULL, or by a filter.',
  onlyWatermark: 'No record arrives. The batch runs because the watermark has moved.',
  noRecords: 'No record arrives.',
});
