// What a query reports of each batch, under Spark's names.

export interface StateOperatorProgress {
  operatorName: string;
  numRowsTotal: number;
  numRowsUpdated: number;
  numRowsRemoved: number;
  numRowsDroppedByWatermark: number;
  /** An estimate. */
  memoryUsedBytes: number;
  numShufflePartitions: number;
}

export interface Rates {
  numInputRows: number;
  inputRowsPerSecond: number;
  processedRowsPerSecond: number;
}

export interface SourceProgress extends Rates {
  description: string;
  startOffset: unknown;
  endOffset: unknown;
}

export interface BatchProgress extends Rates {
  timestamp: string;
  batchId: number;
  batchDuration: number;
  durationMs: Record<string, number>;
  /** `watermark`, and for a batch with rows `min`, `avg` and `max`. It is empty without a watermark. */
  eventTime: Record<string, string>;
  stateOperators: StateOperatorProgress[];
  sources: SourceProgress[];
  /** The count is -1 where the sink does not know it. */
  sink: { description: string; numOutputRows: number };
}

export interface StreamingQueryProgress extends BatchProgress {
  id: string;
  runId: string;
  name: string | null;
}

export const isoTime = (ms: number): string => new Date(ms).toISOString();

export const ratesOf = (numInputRows: number, sinceLastMs: number, durationMs: number): Rates => ({
  numInputRows,
  inputRowsPerSecond: (1000 * numInputRows) / Math.max(1, sinceLastMs),
  processedRowsPerSecond: (1000 * numInputRows) / Math.max(1, durationMs),
});
