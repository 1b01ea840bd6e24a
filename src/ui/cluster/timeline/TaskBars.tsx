import { memo, type CSSProperties } from 'react';
import { labels as words } from '../../../messages/en/labels.ts';
import { timeline } from '../../../messages/en/timeline.ts';
import type { TracedTask, TaskEnd } from '../../../trace/model/jobs.ts';
import { maxOf } from '../../../trace/tallies.ts';
import type { Bar } from '../../../trace/timeline.ts';
import { formatDuration, joinParts } from '../../../trace/wording.ts';
import { goToFirst } from '../../picture/replay-store.ts';
import { executorColour } from '../../kit/theme/executor-colour.ts';
import { useLocale } from '../../state/locale-store.ts';

/** A bar narrower than this share of the axis has no room for a label. */
const NARROWEST_LABEL = 0.05;

const outcomeWords = (): Record<TaskEnd['outcome'], string | null> => ({
  success: null,
  failed: words.failed,
  fetchFailed: timeline.fetchFailed,
  executorLost: words.lost,
  superseded: timeline.discarded,
});

export function spanStyle({ start, end }: { start: number; end: number }): CSSProperties {
  return { left: `${100 * start}%`, width: `${100 * (end - start)}%` };
}

export function lanesStyle(bars: Bar[] = []): CSSProperties {
  return { '--lanes': maxOf(bars, ({ lane }) => lane) + 1 } as CSSProperties;
}

function noteOn({ end, placement, visits, attempt }: TracedTask): string | null {
  if (!end) return 'running';
  if (end.outcome !== 'success') return outcomeWords()[end.outcome];
  if (placement === 'speculative') return words.copy;
  if (visits.some(({ source }) => source === 'cache')) return words.cacheHit;
  return attempt > 0 ? timeline.retry : null;
}

function describeBar({ task, tasks }: Bar): string {
  const { stage, partition, end, time } = task;
  if (tasks > 1) return timeline.severalTasks(tasks, partition, stage.id);
  return joinParts(timeline.task(stage.id, partition), noteOn(task), end && formatDuration(end.time - time));
}

/** One executor's tasks. Choosing one takes the replay to it. */
export const TaskBars = memo(function TaskBars({ bars = [] }: { bars: Bar[] | undefined }) {
  useLocale();
  return bars.map((bar) => {
    const { task } = bar;
    return (
      <span
        key={task.id}
        className="task-bar"
        role="img"
        title={describeBar(bar)}
        data-shade={task.stage.id % 2}
        data-outcome={task.end?.outcome ?? 'running'}
        style={{ ...spanStyle(bar), '--lane': bar.lane, '--executor': executorColour(task.executor) } as CSSProperties}
        onClick={() => goToFirst((step) => step.kind === 'task' && step.task === task)}
      >
        {bar.end - bar.start >= NARROWEST_LABEL && (
          <span className="task-label">
            <b>S{task.stage.id}</b>
            <span>P{task.partition}</span>
            <span>{noteOn(task)}</span>
          </span>
        )}
      </span>
    );
  });
});
