// The prompt continues in the last run's sandbox, so its RDDs, caches and picture carry on.
import * as v from 'valibot';
import { create } from 'zustand';
import { message, type Message } from '../../../engine/events/message.ts';
import type { EngineEvent } from '../../../engine/events/schema.ts';
import { EMPTY_TRANSCRIPT, withEvents, withRow, type Transcript } from '../output/transcript.ts';
import { preference } from '../../state/playground/preference.ts';
import { runEmptyProgram, runShellEntry } from '../../state/run/run-control.ts';
import { useRun } from '../../state/run/run-store.ts';

const HISTORY_ENTRIES = 200;
const storedHistory = preference('shellHistory', v.array(v.string()), []);

interface Shell {
  transcript: Transcript;
  /** What is at the prompt. */
  draft: string;
  /** Earlier entries, the oldest first. */
  history: string[];
  /** Entries that wait for the program, or an earlier entry, to end. */
  waiting: string[];
}

export const useShell = create<Shell>(() => ({
  transcript: EMPTY_TRANSCRIPT,
  draft: '',
  history: storedHistory.read(),
  waiting: [],
}));

function note(notice: Message): void {
  useShell.setState(({ transcript }) => ({
    transcript: withRow(transcript, { kind: 'notice', message: notice, site: null }),
  }));
}

export function runNextEntry(): void {
  const { transcript, waiting } = useShell.getState();
  const { status, handle } = useRun.getState();
  if (waiting.length === 0 || status === 'running' || !handle) return;
  const [code, ...rest] = waiting;
  useShell.setState({ waiting: rest, transcript: withRow(transcript, { kind: 'entry', code }) });
  runShellEntry(code);
}

export function submitDraft(): void {
  const code = useShell.getState().draft.trimEnd();
  if (code === '') return;
  if (!useRun.getState().handle) {
    runEmptyProgram();
    note(message('run.freshContext'));
  }
  const history = [...useShell.getState().history.filter((entry) => entry !== code), code].slice(-HISTORY_ENTRIES);
  storedHistory.write(history);
  useShell.setState(({ waiting }) => ({ draft: '', history, waiting: [...waiting, code] }));
  runNextEntry();
}

export function addToShell(events: EngineEvent[]): void {
  useShell.setState(({ transcript }) => ({ transcript: withEvents(transcript, events) }));
}

export function clearShell(): void {
  useShell.setState({ transcript: EMPTY_TRANSCRIPT, waiting: [] });
}

export function abandonEntries(): void {
  useShell.setState({ waiting: [] });
  note(message('run.shellStopped'));
}
