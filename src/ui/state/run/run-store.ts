import { create } from 'zustand';
import type { EngineEvent } from '../../../engine/events/schema.ts';
import type { RunHandle } from '../../../host/browser/run-handle.ts';
import type { Language } from '../../../session/run-request.ts';

export type RunStatus = 'idle' | 'running' | 'finished' | 'failed' | 'stopped';

export interface RunState {
  /** Rises by one before each run's first event, and when opening another program clears the screen. */
  runId: number;
  status: RunStatus;
  language: Language;
  /** The run's sandbox, which outlives the program. Null before the first run and after Stop. */
  handle: RunHandle | null;
}

export const useRun = create<RunState>(() => ({ runId: 0, status: 'idle', language: 'typescript', handle: null }));

type EventListener = (events: EngineEvent[], runId: number) => void;
const listeners = new Set<EventListener>();

/** Hears every event of the current run, in order. Events are not kept here, so subscribe when the page loads. */
export function onRunEvents(listener: EventListener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function publishRunEvents(events: EngineEvent[]): void {
  const { runId } = useRun.getState();
  for (const listener of listeners) listener(events, runId);
}
