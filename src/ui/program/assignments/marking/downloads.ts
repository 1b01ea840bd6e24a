import type { Exercise, Lesson } from '../../../../lessons/lesson.ts';
import type { Mark } from '../../../../lessons/marking/marks.ts';
import { feedbackFor, marksAsCsv } from '../../../../lessons/marking/reports.ts';
import { marking as words } from '../../../../messages/en/marking.ts';
import { fileStem } from '../../../dialogs/share/download-playground.ts';
import { download } from '../../files/download.ts';
import { downloadZip } from '../../files/file-actions.ts';

/** Their titles and points are the same in every language. */
export const exercisesOf = ({ editions }: Lesson): Exercise[] => Object.values(editions)[0].exercises;

export function downloadMarks(lesson: Lesson, marks: readonly Mark[]): void {
  download(`${fileStem(words.marksName(lesson.title))}.csv`, new Blob([marksAsCsv(marks, exercisesOf(lesson))]));
}

/** Each file starts with its row's number, since two students may have one name. */
export function downloadFeedback(lesson: Lesson, marks: readonly Mark[]): Promise<void> {
  const files = marks.map((mark, at) => ({
    path: `${at + 1}-${fileStem(mark.student)}.txt`,
    content: new Blob([feedbackFor(mark, lesson.title, exercisesOf(lesson))]),
  }));
  return downloadZip(`${fileStem(words.feedbackName(lesson.title))}.zip`, files);
}
