import type { Speculation } from '../conf.ts';
import type { Stage } from './stage.ts';

const MIN_RUNTIME_MS = 100;

/** The running partition that first deserves a second copy, and from when. */
export function slowestTask(
  stage: Stage,
  { quantile, multiplier }: Speculation,
): { partition: number; at: number } | undefined {
  if (stage.durations.length < Math.max(1, Math.floor(quantile * stage.partitions.length))) return undefined;
  const median = stage.durations.toSorted((a, b) => a - b)[stage.durations.length >> 1];
  const alone = [...stage.running.values()].filter((copies) => copies.length === 1).flat();
  const [oldest] = alone.sort((a, b) => a.startedAt - b.startedAt);
  return (
    oldest && { partition: oldest.partition, at: oldest.startedAt + Math.max(MIN_RUNTIME_MS, multiplier * median) }
  );
}
