import { create } from 'zustand';
import type { Advice } from '../../../trace/index.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { firstPicture } from '../../state/run/first-picture.ts';
import { useRun } from '../../state/run/run-store.ts';

export const useAdvice = create<{ advice: Advice[] }>(() => ({ advice: [] }));

export function useAdviceCount(): number {
  return useAdvice(({ advice }) => advice.length);
}

// A failure to load has a notice of its own.
const rules = firstPicture.then(() => import('../../../trace/advice/advice.ts')).catch(() => undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

async function advise(): Promise<void> {
  const loaded = await rules;
  if (!loaded || useRun.getState().status === 'running') return;
  const { trace, stale } = useTrace.getState();
  useAdvice.setState({ advice: stale ? [] : loaded.adviseOn(trace) });
}

/** Advice reads the whole trace, so it waits until the run is over and drawn. */
export function reviewRun(): void {
  clearTimeout(timer);
  if (useRun.getState().status !== 'running') timer = setTimeout(advise);
}
