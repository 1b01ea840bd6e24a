import { currentStep, goToStep } from '../../picture/index.ts';
import { useRun } from '../../state/run/run-store.ts';

/** The step for a link to open at; undefined where the picture shows the end of the run. */
export function stepOnScreen(): number | undefined {
  return currentStep() ?? undefined;
}

/** Goes to a link's step once the run that has just begun is over. */
export function showStepAfterRun(step: number | undefined): void {
  const { runId, status } = useRun.getState();
  if (step === undefined || status !== 'running') return;
  const stopListening = useRun.subscribe((run) => {
    if (run.runId === runId && run.status === 'running') return;
    stopListening();
    if (run.runId === runId) goToStep(step);
  });
}
