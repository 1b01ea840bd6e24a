/** What a run cost, summed over its applications. */
export interface RunSummary {
  jobs: number;
  /** Stages that ran. One that ran again after a fault counts once. */
  stages: number;
  skippedStages: number;
  /** Tasks that succeeded. */
  tasks: number;
  /** Tasks that threw, lost their executor or could not fetch their input. */
  failedTasks: number;
  /** Shuffles that were written. */
  shuffles: number;
  recordsShuffled: number;
  bytesShuffled: number;
  /** Times that a partition of one of the user's RDDs was computed again. */
  recomputations: number;
  /** Partitions read from the cache. */
  cacheHits: number;
  evictions: number;
  executorsLost: number;
  /** Bytes that tasks returned to the driver. */
  resultBytes: number;
}

export function emptySummary(): RunSummary {
  return {
    jobs: 0,
    stages: 0,
    skippedStages: 0,
    tasks: 0,
    failedTasks: 0,
    shuffles: 0,
    recordsShuffled: 0,
    bytesShuffled: 0,
    recomputations: 0,
    cacheHits: 0,
    evictions: 0,
    executorsLost: 0,
    resultBytes: 0,
  };
}

export function addSummaries(summaries: readonly RunSummary[]): RunSummary {
  const total = emptySummary();
  for (const summary of summaries) {
    for (const measure of Object.keys(total) as (keyof RunSummary)[]) total[measure] += summary[measure];
  }
  return total;
}
