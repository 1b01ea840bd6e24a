import type { Language } from '../../../session/run-request.ts';
import { buildDiagram, withPositionalIds } from '../../../trace/diagram/diagram.ts';
import { foldDiagram } from '../../../trace/diagram/folding.ts';
import { summarizeRun, type RunSummary } from '../../../trace/index.ts';
import { useTrace } from '../../picture/trace-store.ts';
import type { PictureModel } from '../../picture/use-picture.ts';
import { shownApplication, useView } from '../../picture/view-store.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { useRun } from '../../state/run/run-store.ts';

export interface ComparedRun {
  name: string;
  language: Language;
  code: string;
  summary: RunSummary;
  picture: PictureModel | null;
}

/** The whole of the run on screen, as it is now. Shell entries and faults that come later leave it as it is. */
export function captureRun(): ComparedRun {
  const { trace } = useTrace.getState();
  const application = shownApplication(trace, useView.getState().application);
  const diagram = application && withPositionalIds(foldDiagram(buildDiagram(application, null), null));
  return {
    name: usePlayground.getState().name,
    language: useRun.getState().language,
    code: useProgress.getState().code,
    summary: summarizeRun(trace),
    picture: diagram?.nodes.length ? { diagram, now: trace.length - 1, following: null } : null,
  };
}

/** Tells whether a line is missing from a program, whatever its indentation. */
export function absentFrom(code: string): (line: string) => boolean {
  const lines = new Set(['', ...code.split('\n').map((line) => line.trim())]);
  return (line) => !lines.has(line.trim());
}
