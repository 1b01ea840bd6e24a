// Puts a log's events on the screen as though they were a run's.
import { baseName } from '../../../engine/files/paths.ts';
import type { LogSink, LogSubject } from '../../../logs/log-sink.ts';
import { logPane as words } from '../../../messages/en/logPane.ts';
import { showPanel } from '../../frame/layout/dock-store.ts';
import { dismissNotice, showNotice } from '../../frame/notices/notice-store.ts';
import { openPlayground } from '../../dialogs/open/open-playground.ts';
import { BLANK_PLAYGROUND } from '../../state/playground/playground.ts';
import { checkCodeLength } from '../../state/playground/refusal.ts';
import { advance, useProgress } from '../../state/run/progress-store.ts';
import { clearRun, clearScreen } from '../../state/run/run-control.ts';
import { publishRunEvents, useRun } from '../../state/run/run-store.ts';
import { servedLogKey, useLog } from './log-store.ts';

/** Returns false where the user chose to stay with what is on the screen. A trace's program is shown, not run. */
function makeWayFor(subject: LogSubject): boolean {
  if (subject.kind === 'spark') {
    clearScreen();
    clearRun('running');
    useLog.setState({ application: subject.application, notes: [] });
    showPanel('Advice');
    return true;
  }
  const { language, path, code } = subject.program;
  checkCodeLength(code, words.it);
  const name = baseName(path).replace(/\.\w+$/, '') || 'Shell';
  if (!openPlayground({ ...BLANK_PLAYGROUND, name, language, code }, { start: 'never' })) return false;
  clearRun('running', code);
  return true;
}

/** The screen's side of reading one log. The log leaves the screen with the next run. */
export class LogDisplay implements LogSink {
  private runId: number | undefined;
  private readonly cancel: () => void;

  /** `cancel` is called when the user wants no more of the log. */
  constructor(cancel: () => void) {
    this.cancel = cancel;
  }

  progress(fraction: number): void {
    useLog.setState(({ reading }) => ({ reading: reading && { ...reading, fraction } }));
  }

  open(subject: LogSubject): void {
    if (!makeWayFor(subject)) return this.cancel();
    this.runId = useRun.getState().runId;
    const stopListening = useRun.subscribe(({ runId, status }) => {
      if (status === 'stopped' || runId !== this.runId) this.cancel();
      if (runId === this.runId) return;
      stopListening();
      dismissNotice('trace');
      if (subject.kind === 'spark') showPanel('Output');
      useLog.setState({ application: null, notes: [] });
      if (servedLogKey(location.hash)) history.replaceState(history.state, '', location.pathname + location.search);
    });
  }

  events: LogSink['events'] = (events) => {
    if (useRun.getState().runId !== this.runId) return;
    publishRunEvents(events);
    useProgress.setState((progress) => advance(progress, events));
  };

  finish(notes: string[]): void {
    if (useRun.getState().runId !== this.runId) return;
    const { durationMs, error } = useProgress.getState();
    useRun.setState({ status: durationMs === null ? 'stopped' : error ? 'failed' : 'finished' });
    if (useLog.getState().application) useLog.setState({ notes });
    else if (notes.length > 0) showNotice({ topic: 'trace', tone: 'warning', message: notes.join(' ') });
  }
}
