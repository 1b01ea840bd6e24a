// What follows from what, among the page's stores. Importing a store subscribes to nothing: it is all here.
import { PROGRAM_ID } from '../engine/events/sources.ts';
import { forgetLateFaults } from './cluster/faults/break-cluster.ts';
import { followLatest, followStream } from './cluster/stream/batch-choice.ts';
import { forgetSentLines } from './cluster/stream/feed-store.ts';
import { offerPanel } from './frame/layout/dock-store.ts';
import { annotateEditor, warnInEditor } from './picture/annotate-editor.ts';
import { endReplay, useReplay } from './picture/replay-store.ts';
import { beginTrace, flushEvents, queueEvents, useTrace } from './picture/trace-store.ts';
import { resetView } from './picture/view-store.ts';
import { reviewRun, useAdvice } from './program/advice/advice-store.ts';
import { holdUnsavedExercise } from './program/lessons/unsaved-exercises.ts';
import { addToOutput, clearOutput } from './program/output/output-store.ts';
import { abandonEntries, addToShell, clearShell, runNextEntry } from './program/shell/shell-store.ts';
import { useLocale } from './state/locale-store.ts';
import { startAutosave } from './state/playground/autosave.ts';
import { onPlaygroundEdit, usePlayground } from './state/playground/playground-store.ts';
import { startAutoRun } from './state/run/auto-run.ts';
import { useProgress } from './state/run/progress-store.ts';
import { onRunEvents, useRun } from './state/run/run-store.ts';

function connectRun(): void {
  onRunEvents((events) => {
    queueEvents(events);
    const { source, sources } = useProgress.getState();
    if (source === PROGRAM_ID) addToOutput(events);
    else if (sources.get(source)?.kind === 'shell') addToShell(events);
  });

  useRun.subscribe(({ runId, status, handle }, before) => {
    if (runId !== before.runId) {
      beginTrace(status === 'running');
      clearOutput();
      clearShell();
      forgetSentLines();
    } else {
      if (status !== 'running') flushEvents();
      if (status === 'stopped' && before.handle && !handle) abandonEntries();
      else queueMicrotask(runNextEntry);
    }
    if (runId !== before.runId || status === 'running') forgetLateFaults();
    reviewRun();
  });

  useProgress.subscribe(({ error }, before) => {
    if (error && !before.error) offerPanel('Output');
  });
}

function connectPicture(): void {
  useTrace.subscribe(({ trace }, before) => {
    if (trace === before.trace) {
      followStream();
    } else {
      resetView(trace);
      endReplay();
      followLatest();
    }
    annotateEditor();
    reviewRun();
  });
  useReplay.subscribe(annotateEditor);
  useLocale.subscribe(() => {
    annotateEditor();
    reviewRun();
  });
  useAdvice.subscribe(({ advice }) => warnInEditor(advice));
}

function connectPlayground(): void {
  onPlaygroundEdit(holdUnsavedExercise);
  usePlayground.subscribe(({ name }) => (document.title = `${name} · Shuffleboard`));
}

/** Call once, before the first run. */
export function connectStores(): void {
  connectRun();
  connectPicture();
  startAutosave();
  startAutoRun();
  connectPlayground();
}
