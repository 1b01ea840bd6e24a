// Runs cells one at a time, as sources of the current run. A failing cell ends neither the session nor the queue.
import { create } from 'zustand';
import type { EngineEvent, Source } from '../../../engine/events/schema.ts';
import { notebook as words } from '../../../messages/en/notebook.ts';
import { isCode, sourceOf, withOutputs, type Cell } from '../../../notebook/notebook.ts';
import { NO_OUTPUTS, withCellEvents, type CellOutputs } from '../../../notebook/outputs.ts';
import { dismissNotice, showNotice } from '../../frame/notices/notice-store.ts';
import { useProvenance } from '../../state/playground/playground-store.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { runEmptyProgram, runSource, sourceEnd, stopRun } from '../../state/run/run-control.ts';
import { useRun } from '../../state/run/run-store.ts';
import { advanceJob, type JobProgress } from './job-progress.ts';
import { changeCell, currentNotebook, indexOf } from './notebook-store.ts';

/** A cell that goes on for this long after Stop is not waiting for Spark. */
const TIME_TO_STOP_MS = 1500;

export interface RunningCell extends CellOutputs {
  key: string;
  progress: JobProgress | null;
  isStopping: boolean;
}

/** A cell's latest run in this session. */
export interface CellRun {
  source: Source;
  errorLine: number | null;
}

interface CellRuns {
  /** The run that the rest is about. */
  runId: number;
  /** The keys of the cells that wait. */
  queue: string[];
  running: RunningCell | null;
  latest: ReadonlyMap<string, CellRun>;
}

export const useCellRuns = create<CellRuns>(() => ({ runId: -1, queue: [], running: null, latest: new Map() }));

/** Undefined unless the cell has run in the session that is on screen. */
export function useCellRun(key: string | null): CellRun | undefined {
  const runId = useRun((run) => run.runId);
  return useCellRuns((runs) => (runs.runId === runId ? runs.latest.get(key ?? '') : undefined));
}

function noteRun(key: string, run: CellRun): void {
  useCellRuns.setState(({ latest }) => ({ latest: new Map(latest).set(key, run) }));
}

function hear(events: EngineEvent[], source: Source): void {
  const running = useCellRuns.getState().running!;
  const progress = advanceJob(running.progress, events);
  useCellRuns.setState({ running: { ...running, ...withCellEvents(running, events, source.id), progress } });
  const site = events.findLast((event) => event.type === 'sourceEnded')?.error?.site;
  if (site?.source === source.id) noteRun(running.key, { source, errorLine: site.line });
}

async function runCell(cell: Cell, index: number): Promise<void> {
  const { key } = cell;
  const { opening } = useProvenance.getState();
  const id = useProgress.getState().source + 1;
  const source: Source = { id, kind: 'cell', name: `${index + 1}`, text: sourceOf(cell) };
  useCellRuns.setState({ running: { ...NO_OUTPUTS, key, progress: null, isStopping: false } });
  noteRun(key, { source, errorLine: null });
  await runSource(source, (events) => hear(events, source));

  const { outputs, isStopping } = useCellRuns.getState().running!;
  if (useProvenance.getState().opening === opening) changeCell(key, (now) => withOutputs(now, outputs, id));
  useCellRuns.setState({ running: null });
  if (!isStopping) return;
  dismissNotice('run');
  if (useRun.getState().status !== 'running') useRun.setState({ status: 'stopped' });
}

let isDraining = false;

async function drain(): Promise<void> {
  isDraining = true;
  let hasFailed = false;
  for (;;) {
    // The session may be starting, or busy with an entry of the shell.
    while (useRun.getState().status === 'running' && useRun.getState().handle) await sourceEnd();
    const { queue, runId } = useCellRuns.getState();
    if (queue.length === 0 || runId !== useRun.getState().runId || !useRun.getState().handle) break;
    useCellRuns.setState({ queue: queue.slice(1) });
    const index = indexOf(queue[0]);
    if (index >= 0) await runCell(currentNotebook().cells[index], index);
    hasFailed = useRun.getState().runId === runId && (hasFailed || useRun.getState().status === 'failed');
  }
  if (hasFailed && useRun.getState().status === 'finished') useRun.setState({ status: 'failed' });
  useCellRuns.setState({ queue: [] });
  isDraining = false;
}

/** Starts a new session, in which no cell has run. */
export function restart(): void {
  runEmptyProgram();
  useCellRuns.setState({ runId: useRun.getState().runId, queue: [], latest: new Map() });
}

export function runCells(cells: readonly Cell[]): void {
  const keys = cells.flatMap((cell) => (isCode(cell) && sourceOf(cell).trim() ? cell.key : []));
  if (keys.length === 0) return;
  const { handle, runId } = useRun.getState();
  if (!handle) restart();
  else if (runId !== useCellRuns.getState().runId) useCellRuns.setState({ runId, queue: [], latest: new Map() });
  useCellRuns.setState(({ queue }) => ({ queue: [...queue, ...keys] }));
  if (!isDraining) void drain();
}

export function restartAndRunAll(): void {
  restart();
  runCells(currentNotebook().cells);
}

/** Cancels the running cell's jobs, and keeps the variables. */
export function interrupt(): void {
  const { running } = useCellRuns.getState();
  const { source } = useProgress.getState();
  useCellRuns.setState({ queue: [], running: running && { ...running, isStopping: true } });
  if (!running) return stopRun();
  useRun.getState().handle?.interrupt();
  setTimeout(() => {
    if (!useCellRuns.getState().running?.isStopping || useProgress.getState().source !== source) return;
    const message = words.cannotStop;
    showNotice({ topic: 'run', tone: 'warning', message, action: { label: words.restart, perform: stopRun } });
  }, TIME_TO_STOP_MS);
}
