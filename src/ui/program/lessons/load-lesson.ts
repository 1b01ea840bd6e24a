import { languagesOf } from '../../../lessons/lesson.ts';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { BLANK_PLAYGROUND, type Playground } from '../../state/playground/playground.ts';
import { readLesson } from './lesson-source.ts';
import { noteProgress, useLessonProgress } from './progress-store.ts';

interface LessonPart {
  playground: Playground;
  /** In another language, if the lesson lacks the one that was asked for. */
  origin: LessonOrigin;
  /** A run would give away the answer to the question. */
  waits: boolean;
}

export async function loadLessonPart(wanted: LessonOrigin): Promise<LessonPart> {
  const lesson = await readLesson(wanted.lesson);
  const { key, title, settings, editions } = lesson;
  const language = editions[wanted.language] ? wanted.language : languagesOf(lesson)[0];
  const { program, starter, solution } = editions[language]!;
  const { part } = wanted;
  const code = { program, exercise: starter, solution }[part];
  const name = part === 'program' ? title : `${title}: ${part}`;
  noteProgress(key, { title });
  return {
    playground: { ...BLANK_PLAYGROUND, ...settings, name, language, code },
    origin: { ...wanted, language },
    waits: part === 'program' && useLessonProgress.getState()[key]?.predicted?.[language] === undefined,
  };
}
