import { stepNames } from '../../../trace/replay/step-names.ts';
import type { LinkView } from '../../dialogs/share/link.ts';
import { currentStep, goToStep, useTrace } from '../../picture/index.ts';
import { useRun } from '../../state/run/run-store.ts';

/** The step for a link to open at; undefined where the picture shows the end of the run. */
export function stepOnScreen(): string | undefined {
  return stepNames(useTrace.getState().trace)[currentStep() ?? -1];
}

/** Goes to a link's step once the run that has just begun is over. */
export function showStepAfterRun(step: LinkView['step']): void {
  const { runId, status } = useRun.getState();
  if (step === undefined || status !== 'running') return;
  const stopListening = useRun.subscribe((run) => {
    if (run.runId === runId && run.status === 'running') return;
    stopListening();
    if (run.runId !== runId) return;
    goToStep(typeof step === 'number' ? step : stepNames(useTrace.getState().trace).indexOf(step));
  });
}
