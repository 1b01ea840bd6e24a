import { languagesOf } from '../../../lessons/lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { BLANK_PLAYGROUND, type Playground } from '../../state/playground/playground.ts';
import { readLesson } from './lesson-source.ts';
import { asProgram } from './playground-work.ts';
import { noteProgress, useLessonProgress } from './progress-store.ts';
import { savedExercise } from './unsaved-exercises.ts';

interface LessonPart {
  playground: Playground;
  /** In another language or part, if the lesson lacks the one that was asked for. */
  origin: LessonOrigin;
  /** A run would give away the answer to the question. */
  waits: boolean;
}

/** A lesson with no program starts at its exercises, and so at the student's saved work if there is any. */
export async function loadLessonPart(wanted: LessonOrigin): Promise<LessonPart | { savedId: string }> {
  const lesson = await readLesson(wanted.lesson);
  const { key, title, settings, files, editions } = lesson;
  const language = editions[wanted.language] ? wanted.language : languagesOf(lesson)[0];
  const { program, starter, solution, question } = editions[language]!;
  const works = { program, exercise: starter, solution };
  const part = works[wanted.part] === null ? 'exercise' : wanted.part;
  const origin = { ...wanted, language, part };
  noteProgress(key, { title });
  const saved = part !== wanted.part && savedExercise(origin);
  if (saved) return { savedId: saved.id };
  const name = {
    program: title,
    exercise: program ? words.exerciseName(title) : title,
    solution: words.solutionName(title),
  }[part];
  const isUnanswered = question !== null && useLessonProgress.getState()[key]?.predicted?.[language] === undefined;
  return {
    playground: { ...BLANK_PLAYGROUND, ...settings, ...asProgram(works[part]!, language), name, files },
    origin,
    waits: part === 'program' && isUnanswered,
  };
}
