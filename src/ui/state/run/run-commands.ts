// What Run and Stop mean, for a script and for a notebook.
import { usePlayground } from '../playground/playground-store.ts';
import { clearRun, runScript, stopRun } from './run-control.ts';
import { useRun } from './run-store.ts';

const cellRunner = () => import('../../program/notebook/cell-runner.ts');

/** Runs the whole playground in a new session. */
export function runProgram(): void {
  const { code, notebook } = usePlayground.getState();
  if (!notebook) return runScript(code);
  clearRun('running');
  const { runId } = useRun.getState();
  void cellRunner().then(({ restartAndRunAll }) => useRun.getState().runId === runId && restartAndRunAll());
}

export function stopProgram(): void {
  if (usePlayground.getState().notebook) void cellRunner().then(({ interrupt }) => interrupt());
  else stopRun();
}
