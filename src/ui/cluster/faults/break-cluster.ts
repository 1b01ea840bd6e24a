// Every fault is real. One aimed at a step of a replay, which is in the past, is scripted and the program runs again.
import { create } from 'zustand';
import type { Fault } from '../../../engine/events/schema.ts';
import type { ScriptedFault } from '../../../session/run-request.ts';
import { anchored } from '../../../trace/replay/fault-anchors.ts';
import { lastTellingTiming, timingAfter } from '../../../trace/replay/fault-timing.ts';
import { goToFirst, goToStep, useReplay } from '../../picture/replay-store.ts';
import { flushEvents, useTrace } from '../../picture/trace-store.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { runProgram } from '../../state/run/run-commands.ts';
import { useRun } from '../../state/run/run-store.ts';

/** Long enough to be seen, and for speculation to copy the task. */
export const SLOWDOWN_MS = 1000;

/** Faults that struck after the program's end, and that no job has had to cope with yet. */
export const useLateFaults = create<{ faults: Fault[] }>(() => ({ faults: [] }));

export function forgetLateFaults(): void {
  useLateFaults.setState({ faults: [] });
}

export function useFaultCount(): number {
  return usePlayground(({ faults }) => faults.length);
}

/** False once the run's sandbox is gone, or while the picture is of an earlier run. */
export function useCanBreak(): boolean {
  const stale = useTrace((state) => state.stale);
  return useRun(({ handle }) => handle !== null) && !stale;
}

function addToScript(faults: ScriptedFault[]): void {
  const { trace } = useTrace.getState();
  editPlayground({ faults: [...usePlayground.getState().faults, ...faults.map((fault) => anchored(trace, fault))] });
}

export function breakCluster(fault: Fault): void {
  flushEvents();
  const { trace } = useTrace.getState();
  const application = trace.applications.at(-1);
  if (!application) return;
  const step = trace.steps[useReplay.getState().step ?? -1];
  const when = step && timingAfter(step);
  if (when) return rerunWith([{ when, fault }]);
  // A program may have stopped its context, and with it the executors.
  if (application.ended) return rerunWith([{ when: lastTellingTiming(application, fault), fault }]);

  goToStep(null);
  useRun.getState().handle?.injectFault(fault);
  if (trace.end === null) addToScript([{ when: { afterTasks: application.totals.tasks }, fault }]);
  else useLateFaults.setState(({ faults }) => ({ faults: [...faults, fault] }));
}

export function rerunWithLateFaults(): void {
  const application = useTrace.getState().trace.applications.at(-1);
  if (!application) return;
  rerunWith(useLateFaults.getState().faults.map((fault) => ({ when: lastTellingTiming(application, fault), fault })));
}

/** Runs again with more faults, and opens the replay where the first of them strikes. */
function rerunWith(faults: ScriptedFault[]): void {
  addToScript(faults);
  runProgram();
  const { runId } = useRun.getState();
  const [{ fault }] = faults;
  const stopListening = useRun.subscribe((run) => {
    if (run.runId === runId && run.status === 'running') return;
    stopListening();
    if (run.runId !== runId) return;
    goToFirst((step) =>
      fault.kind === 'killExecutor'
        ? step.kind === 'executorLost' && step.executor.id === fault.executor
        : step.kind === 'fault' && JSON.stringify(step.fault) === JSON.stringify(fault),
    );
  });
}
