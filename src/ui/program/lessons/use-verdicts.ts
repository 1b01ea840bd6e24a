import { useMemo } from 'react';
import { judge, type Verdict } from '../../../lessons/judge.ts';
import type { Check } from '../../../lessons/lesson.ts';
import { useOutput } from '../output/output-store.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { useRun } from '../../state/run/run-store.ts';

export type Outcome = Verdict[] | 'running' | 'failed' | 'notRun';

function driverOutput(): string {
  const { rows } = useOutput.getState();
  return rows
    .map((row) => (row.kind === 'text' && row.stream === 'stdout' && row.executor === null ? row.text : ''))
    .join('');
}

/** How the code in the editor did. It is judged once, as its run ends, so later shell entries change nothing. */
export function useVerdicts(checks: readonly Check[]): Outcome {
  const running = useRun(({ status }) => status === 'running');
  const ranCode = useProgress(({ code }) => code);
  const ended = useProgress(({ durationMs }) => durationMs !== null);
  const failed = useProgress(({ error }) => error !== null);
  const isCurrent = usePlayground(({ code }) => code === ranCode);
  const trace = useTrace((state) => state.trace);
  const verdicts = useMemo(
    () => (ended && !failed ? judge(checks, { trace, output: driverOutput() }) : null),
    [checks, trace, ended, failed],
  );
  if (!ended) return running ? 'running' : 'notRun';
  return isCurrent ? (verdicts ?? 'failed') : 'notRun';
}
