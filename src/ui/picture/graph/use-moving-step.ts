import type { Step } from '../../../trace/model/step.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { TRAVEL_MS, useReplay, useStep } from '../replay-store.ts';
import { useTrace } from '../trace-store.ts';

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** The step whose records should be seen to move, and for how long: the one just stepped to, or a slow run's latest. */
export function useMovingStep(): { step: Step | undefined; durationMs: number } {
  const step = useStep();
  const { arrived, speed } = useReplay();
  const { trace, stale } = useTrace();
  const running = useRun((run) => run.status === 'running');
  const paceMs = usePlayground((playground) => playground.paceMs);
  if (reducedMotion.matches) return { step: undefined, durationMs: 0 };
  if (step) return { step: arrived ? step : undefined, durationMs: TRAVEL_MS / speed };
  const live = running && !stale && paceMs > 0;
  return {
    step: live ? trace.steps.findLast(({ kind }) => kind === 'task') : undefined,
    durationMs: Math.min(TRAVEL_MS, paceMs * 0.9),
  };
}
