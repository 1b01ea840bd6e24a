// Starts and stops runs. One sandbox lives at a time, and nothing from an earlier one reaches the screen.
import type { EngineEvent, Source } from '../../../engine/events/schema.ts';
import { PROGRAM_ID, shellEntry } from '../../../engine/events/sources.ts';
import { DRIVER_LOST, runner } from '../../../host/browser/runner.ts';
import { applyRunChanges, forgetRunChanges, startingFiles } from '../../program/files/workspace-store.ts';
import { dismissNotice, dismissPassingNotices } from '../../frame/notices/notice-store.ts';
import { LANGUAGES } from '../playground/languages.ts';
import { usePlayground } from '../playground/playground-store.ts';
import { advance, NO_PROGRESS, useProgress } from './progress-store.ts';
import { publishRunEvents, useRun, type RunStatus } from './run-store.ts';
import { noteEnded, noteStarted } from './unfinished-runs.ts';

/** A run that is replaced sooner than this has not shown that it hangs. */
const TIME_TO_END_MS = 2000;
let startedAt = 0;
/** Each hears the events of the running source, and then its end. */
let followers: { hear?(events: EngineEvent[]): void; ended(): void }[] = [];

function endSource(): void {
  for (const { ended } of followers) ended();
  followers = [];
}

/** Resolves when the running source has ended, or been stopped or replaced. */
export function sourceEnd(hear?: (events: EngineEvent[]) => void): Promise<void> {
  return new Promise((ended) => followers.push({ hear, ended }));
}

/** Ends the current run. Its picture goes now or, if another is `running`, when that has drawn its own. */
export function clearRun(status: RunStatus, code = ''): void {
  const { runId, handle } = useRun.getState();
  handle?.stop();
  endSource();
  if (handle && Date.now() - startedAt < TIME_TO_END_MS) noteEnded(useProgress.getState().code);
  forgetRunChanges();
  dismissNotice('run');
  useProgress.setState({ ...NO_PROGRESS, code });
  useRun.setState({ runId: runId + 1, status, language: usePlayground.getState().language, handle: null });
}

/** For opening something else. A run that follows then has no picture, choice or message to hold on to. */
export function clearScreen(): void {
  if (useRun.getState().status !== 'idle') clearRun('idle');
  dismissPassingNotices();
}

function receive(events: EngineEvent[]): void {
  publishRunEvents(events);
  for (const { hear } of followers) hear?.(events);
  useProgress.setState((progress) => advance(progress, events));
  const { source, code } = useProgress.getState();
  // A crash is reported as the end of the program, even during a shell entry.
  const end = events.findLast((event) => event.type === 'sourceEnded' && [PROGRAM_ID, source].includes(event.source));
  if (end?.type !== 'sourceEnded') return;
  if (source === PROGRAM_ID) noteEnded(code);
  endSource();
  if (end.error?.name === DRIVER_LOST) useRun.setState({ handle: null });
  useRun.setState({ status: end.error ? 'failed' : 'finished' });
  // Starting workers takes the processor, so the picture is painted first.
  requestAnimationFrame(() => setTimeout(prepareNextRun));
}

/** Starts the workers ahead of time. */
export function prepareNextRun(): void {
  const { language, executors } = usePlayground.getState();
  if (useRun.getState().status !== 'running') runner.prepare(language, executors);
}

export function runScript(code: string): void {
  const { language, executors, args, conf, faults, paceMs } = usePlayground.getState();
  const request = {
    language,
    code,
    path: `main${LANGUAGES[language].extension}`,
    executors,
    args,
    conf,
    faults,
    paceMs,
  };
  clearRun('running', code);
  noteStarted(code);
  startedAt = Date.now();
  useRun.setState({ handle: runner.start(request, startingFiles(), { onEvents: receive, onFiles: applyRunChanges }) });
}

/** A context for the shell or for cells, where no run has left one. */
export function runEmptyProgram(): void {
  runScript('');
}

/** Continues the current run with a further source. Call it only while the run has a handle and is not busy. */
export function runSource(source: Source, hear?: (events: EngineEvent[]) => void): Promise<void> {
  useProgress.setState(({ sources }) => ({ source: source.id, sources: new Map(sources).set(source.id, source) }));
  useRun.setState({ status: 'running' });
  useRun.getState().handle?.evaluate(source);
  return sourceEnd(hear);
}

export function runShellEntry(code: string): void {
  void runSource(shellEntry(useProgress.getState().source + 1, code));
}

export function stopRun(): void {
  useRun.getState().handle?.stop();
  endSource();
  useRun.setState({ status: 'stopped', handle: null });
}
