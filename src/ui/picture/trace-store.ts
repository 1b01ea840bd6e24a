import { create } from 'zustand';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { Trace } from '../../trace/trace.ts';
import { useLog } from '../program/logs/log-store.ts';
import { useRun } from '../state/run/run-store.ts';

/** A quick run replaces the last picture in one go, instead of emptying it and growing again. */
const HOLD_OLD_PICTURE_MS = 400;
const FASTEST_REDRAW_MS = 40;
/** Drawing a live run takes at most about one part in this many of the page's time. */
const REDRAW_SHARE = 4;
/** Tasks that handle more records than this between redraws need the cores more than the picture does. */
const HEAVY_RECORDS = 50_000;
const HEAVY_SLOWDOWN = 6;

export interface TraceState {
  /** Grows in place, so `version` is what changes. */
  trace: Trace;
  version: number;
  /** The trace is of an earlier run: the current one has not drawn anything yet, or failed before it could. */
  stale: boolean;
}

export const useTrace = create<TraceState>(() => ({ trace: new Trace(), version: 0, stale: false }));

let incoming = new Trace();
let waiting: EngineEvent[][] = [];
let timer: ReturnType<typeof setTimeout> | undefined;
let redrawMs = FASTEST_REDRAW_MS;

function recordsIn(events: EngineEvent[]): number {
  const partitions = events.flatMap((event) => (event.type === 'taskEnded' ? event.partitions : []));
  return partitions.reduce((total, { count }) => total + (count ?? 0), 0);
}

/** Takes in the events that have arrived since the last redraw. */
export function flushEvents(): void {
  clearTimeout(timer);
  timer = undefined;
  if (waiting.length === 0) return;
  const started = performance.now();
  const slowdown = recordsIn(waiting.flat()) > HEAVY_RECORDS ? HEAVY_SLOWDOWN : 1;
  for (const events of waiting) incoming.append(events);
  waiting = [];
  const { version, stale } = useTrace.getState();
  const hasPicture = incoming.applications.some((application) => application.rdds.size > 0);
  if (stale && !hasPicture && incoming.end?.error !== null) return;
  useTrace.setState({ trace: incoming, version: version + 1, stale: false });
  setTimeout(() => (redrawMs = slowdown * Math.max(FASTEST_REDRAW_MS, (performance.now() - started) * REDRAW_SHARE)));
}

export function queueEvents(events: EngineEvent[]): void {
  // A log is drawn once, when it has all been read.
  if (useLog.getState().reading && !useRun.getState().handle) {
    incoming.append(events);
    waiting = [[]];
    return;
  }
  waiting.push(events);
  if (events.some((event) => event.type === 'sourceEnded')) return flushEvents();
  const { stale, trace } = useTrace.getState();
  timer ??= setTimeout(flushEvents, stale && trace.steps.length > 0 ? HOLD_OLD_PICTURE_MS : redrawMs);
}

/** The last picture stays, marked as stale, until a new run has something to draw. */
export function beginTrace(isRunning: boolean): void {
  clearTimeout(timer);
  timer = undefined;
  waiting = [];
  incoming = new Trace();
  redrawMs = FASTEST_REDRAW_MS;
  if (isRunning) useTrace.setState({ stale: true });
  else useTrace.setState(({ version }) => ({ trace: incoming, version: version + 1, stale: false }));
}
