import type { Language } from '../../../session/run-request.ts';
import { summarizeRun, type RunSummary } from '../../../trace/index.ts';
import { buildStageGraph, type StageGraph } from '../../../trace/map/stage-graph.ts';
import type { Moment } from '../../../trace/model/moment.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { shownApplication, useView } from '../../picture/view-store.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { useRun } from '../../state/run/run-store.ts';

export interface ComparedRun {
  name: string;
  language: Language;
  code: string;
  summary: RunSummary;
  picture: { graph: StageGraph; now: Moment } | null;
}

/** The whole of the run on screen, as it is now. Shell entries and faults that come later leave it as it is. */
export function captureRun(): ComparedRun {
  const { trace } = useTrace.getState();
  const application = shownApplication(trace, useView.getState().application);
  return {
    name: usePlayground.getState().name,
    language: useRun.getState().language,
    code: useProgress.getState().code,
    summary: summarizeRun(trace),
    picture: application?.rdds.size ? { graph: buildStageGraph(application, null), now: trace.length - 1 } : null,
  };
}

/** Tells whether a line is missing from a program, whatever its indentation. */
export function absentFrom(code: string): (line: string) => boolean {
  const lines = new Set(['', ...code.split('\n').map((line) => line.trim())]);
  return (line) => !lines.has(line.trim());
}
