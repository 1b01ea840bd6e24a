import { useEffect } from 'react';
import { create } from 'zustand';
import type { Verdicts } from '../../../lessons/checking/checker.ts';
import type { Edition, Lesson } from '../../../lessons/lesson.ts';
import { showFailure } from '../../frame/notices/notice-store.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { allCodeOf } from '../../state/playground/playground.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { LessonError } from '../../../lessons/format/lesson-error.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { checkerFor } from './page-checker.ts';
import { workOf } from './playground-work.ts';

export type Outcome = Verdicts | 'checking' | 'failed' | 'notRun';

interface Checked {
  edition: Edition;
  code: string;
  /** Null until they are known. */
  verdicts: Verdicts | null;
}

export const useChecked = create<{ latest: Checked | null }>(() => ({ latest: null }));

/** One check runs at a time, and one that has been overtaken by the time of its turn is left out. */
let turn = Promise.resolve();

export function checkWork(lesson: Lesson, edition: Edition): void {
  const playground = usePlayground.getState();
  const asked: Checked = { edition, code: allCodeOf(playground), verdicts: null };
  const isWanted = (): boolean => useChecked.getState().latest === asked;
  useChecked.setState({ latest: asked });
  turn = turn.then(async () => {
    if (!isWanted()) return;
    try {
      const verdicts = await checkerFor(lesson, edition).check({ work: workOf(playground), files: playground.files });
      if (isWanted()) useChecked.setState({ latest: { ...asked, verdicts } });
    } catch (error) {
      if (isWanted()) useChecked.setState({ latest: null });
      showFailure(
        'run',
        error instanceof LessonError ? new Refusal(words.inFile(words.thisLesson, error.message)) : error,
      );
    }
  });
}

/** How the work in the editor did. A script is checked whenever it has run, and a notebook when the student asks. */
export function useVerdicts(lesson: Lesson, edition: Edition, isWanted: boolean): Outcome {
  const code = usePlayground(allCodeOf);
  const isScript = usePlayground(({ notebook }) => !notebook);
  const isRunning = useRun(({ status }) => status === 'running');
  const hasRun = useProgress((run) => isScript && run.durationMs !== null && run.code === code);
  // Of several exercises, one that fails leaves the others to be checked.
  const hasFailed = useProgress(({ error }) => hasRun && error !== null && edition.exercises.length === 1);
  const latest = useChecked((checked) => checked.latest);
  useEffect(() => {
    if (isWanted && hasRun && !hasFailed) checkWork(lesson, edition);
  }, [lesson, edition, isWanted, hasRun, hasFailed]);

  if (hasFailed) return 'failed';
  if (latest?.edition === edition && latest.code === code) return latest.verdicts ?? 'checking';
  return isScript && isRunning ? 'checking' : 'notRun';
}
