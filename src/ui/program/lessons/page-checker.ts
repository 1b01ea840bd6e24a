// Checks run in sandboxes of their own, which the screen does not show.
import { DRIVER_LOST, startApart } from '../../../host/browser/runner.ts';
import { Checker } from '../../../lessons/checking/checker.ts';
import type { StartSandbox } from '../../../lessons/checking/watched-run.ts';
import type { Edition, Lesson } from '../../../lessons/lesson.ts';
import { codesOf } from '../../../lessons/work.ts';
import { SAMPLE_FILES } from '../files/workspace-store.ts';
import { samplesBeside } from '../files/workspace.ts';

const PYTHON_MEMORY_BYTES = 512_000_000;

const start: StartSandbox = (request, files, { onEvents, onCrash }) =>
  startApart(request, files, PYTHON_MEMORY_BYTES, {
    onFiles() {},
    onEvents(events) {
      const isLost = events.some((event) => event.type === 'sourceEnded' && event.error?.name === DRIVER_LOST);
      if (isLost) onCrash();
      else onEvents(events);
    },
  });

const checkers = new WeakMap<Edition, Checker>();

/** The same one for the same edition, so that its solution is run once. */
export function checkerFor(lesson: Lesson, edition: Edition): Checker {
  const code = codesOf(edition.starter).join('\n');
  const checker =
    checkers.get(edition) ?? new Checker({ lesson, edition, start }, samplesBeside(SAMPLE_FILES, lesson.files, code));
  checkers.set(edition, checker);
  return checker;
}
