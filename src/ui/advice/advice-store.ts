import { create } from 'zustand';
import { adviseOn, type Advice } from '../../trace/index.ts';
import { useTrace } from '../picture/trace-store.ts';
import { useRun } from '../run/run-store.ts';

export const useAdvice = create<{ advice: Advice[] }>(() => ({ advice: [] }));

export function useAdviceCount(): number {
  return useAdvice(({ advice }) => advice.length);
}

let timer: ReturnType<typeof setTimeout> | undefined;

/** Advice reads the whole trace, so it waits until the run is over and drawn. */
function review(): void {
  clearTimeout(timer);
  if (useRun.getState().status === 'running') return;
  const { trace, stale } = useTrace.getState();
  timer = setTimeout(() => useAdvice.setState({ advice: stale ? [] : adviseOn(trace) }));
}

useTrace.subscribe(review);
useRun.subscribe(review);
