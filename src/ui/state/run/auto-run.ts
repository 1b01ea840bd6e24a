// Runs a small program again when the user pauses. A program is small if its last run ended quickly.
import * as v from 'valibot';
import { create } from 'zustand';
import { isComposing } from '../input-method.ts';
import { onPlaygroundEdit, usePlayground } from '../playground/playground-store.ts';
import { preference } from '../playground/preference.ts';
import { useProgress } from './progress-store.ts';
import { runProgram } from './run-commands.ts';
import { useRun } from './run-store.ts';
import { wasLeftUnfinished } from './unfinished-runs.ts';

const PAUSE_MS = 700;
const SMALL_PROGRAM_MS = 3000;
/** An edit that changes the length by more than this was not typed. */
const PASTE_CHARACTERS = 40;

const wanted = preference('autoRun', v.boolean(), true);

interface AutoRun {
  enabled: boolean;
  /** Set by the editor. Half-typed code is not run, so that the last picture stays. */
  isWellFormed(): Promise<boolean>;
}

export const useAutoRun = create<AutoRun>(() => ({ enabled: wanted.read(), isWellFormed: async () => true }));

export function setAutoRun(enabled: boolean): void {
  wanted.write(enabled);
  useAutoRun.setState({ enabled });
}

const isSmall = (durationMs: number | null) => durationMs !== null && durationMs < SMALL_PROGRAM_MS;

/** Whether edits wait for Run because the last run was long or never ended. */
export function useAutoRunIsPaused(): boolean {
  const running = useRun(({ status }) => status === 'running');
  const small = useProgress(({ durationMs }) => isSmall(durationMs));
  return !running && !small;
}

let timer: ReturnType<typeof setTimeout> | undefined;
/** The last run that an edit started. */
let ownRunId: number | undefined;

async function runIfSmall(typed: boolean): Promise<void> {
  const turn = timer;
  const { enabled, isWellFormed } = useAutoRun.getState();
  if (!enabled || (typed && !(await isWellFormed())) || turn !== timer) return;
  if (isComposing()) return schedule(true);
  const { status, runId } = useRun.getState();
  const { durationMs } = useProgress.getState();
  // A half-written loop may never end, so the next edit replaces its run. Any other run is waited for.
  const replacesOwnRun = status === 'running' && runId === ownRunId && durationMs === null;
  if (status === 'running' && !replacesOwnRun) return schedule(typed);
  if (!(replacesOwnRun || isSmall(durationMs)) || wasLeftUnfinished(usePlayground.getState().code)) return;
  runProgram();
  ownRunId = useRun.getState().runId;
}

export function cancelAutoRun(): void {
  clearTimeout(timer);
  timer = undefined;
}

function schedule(typed: boolean, delayMs = PAUSE_MS): void {
  cancelAutoRun();
  timer = setTimeout(() => void runIfSmall(typed), delayMs);
}

export function startAutoRun(): void {
  onPlaygroundEdit((now, before) => {
    if (now.notebook) return;
    if (now.code !== before.code) schedule(Math.abs(now.code.length - before.code.length) <= PASTE_CHARACTERS);
    else if (now.executors !== before.executors || now.files !== before.files) schedule(false, 0);
  });
  useRun.subscribe((now, before) => {
    if (now.runId !== before.runId || now.status === 'stopped') cancelAutoRun();
  });
}
