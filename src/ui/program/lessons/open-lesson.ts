// Moves between lessons and their parts. An exercise comes back as the student left it.
import { isTeachersCopy } from '../../../lessons/lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import type { Language } from '../../../session/run-request.ts';
import { showFailure, showNotice } from '../../frame/notices/notice-store.ts';
import { openAddress } from '../../dialogs/open/open-playground.ts';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { runProgram } from '../../state/run/run-commands.ts';
import { keyOf, MOST_LESSON_BYTES, parseOrRefuse, readLesson } from './lesson-source.ts';
import { exerciseOf, savedExercise, unsaved } from './unsaved-exercises.ts';

export async function openLessonPart(origin: LessonOrigin): Promise<void> {
  const exercise = exerciseOf(origin);
  const draft = exercise && unsaved.get(exercise);
  const saved = savedExercise(origin);
  if (!draft) return void (await openAddress(saved ? { kind: 'saved', id: saved.id } : origin));
  if (!(await openAddress(origin, 'never'))) return;
  editPlayground(draft);
  runProgram();
}

/** At its start, in the language that is in use. */
export function openLesson(key: string): Promise<void> {
  return openLessonPart({ kind: 'lesson', lesson: key, part: 'program', language: usePlayground.getState().language });
}

export async function openLessonIn(origin: LessonOrigin, language: Language): Promise<void> {
  if ((await readLesson(origin.lesson)).editions[language]) return openLessonPart({ ...origin, language });
  showNotice({
    topic: 'playground',
    tone: 'accent',
    message: words.noVersion(LANGUAGES[language].label),
  });
}

/** An assignment with its solutions opens for its teacher, so that no link to a lesson ever holds them. */
export async function openLessonFile(file: File): Promise<void> {
  try {
    const source = await file.slice(0, MOST_LESSON_BYTES).text();
    if (isTeachersCopy(parseOrRefuse(source, file.name)))
      (await import('../assignments/open-draft.ts')).openDraft(source);
    else await openLesson(await keyOf(source, file.name));
  } catch (error) {
    showFailure('playground', error);
  }
}
