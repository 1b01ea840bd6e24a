// A lesson's key is its id in the course, or else holds its whole file: `v1.`, then gzip in base64url.
import { COURSE } from '../../../lessons/course.ts';
import { LessonError, quote } from '../../../lessons/lesson-error.ts';
import { LESSON_CHARACTERS, type Lesson } from '../../../lessons/lesson.ts';
import { parseLesson } from '../../../lessons/parse-lesson.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { fromBase64Url, toBase64Url } from '../../dialogs/share/link.ts';
import { damaged, gunzip, gzip, tooNew } from '../../dialogs/share/package.ts';

const PACKED = 'v1.';
const SUBJECT = 'This lesson';
/** Enough for the longest lesson in any script. */
const MOST_BYTES = 4 * LESSON_CHARACTERS;

export interface LoadedLesson extends Lesson {
  key: string;
  source: string;
}

function parse(source: string, subject: string): Lesson {
  try {
    return parseLesson(source);
  } catch (error) {
    throw error instanceof LessonError ? new Refusal(`${subject}, ${error.message}`) : error;
  }
}

async function sourceOf(key: string): Promise<string> {
  if (COURSE.has(key)) return COURSE.get(key)!;
  if (!/^v\d+\./.test(key)) throw new Refusal(`There is no lesson called ${quote(key)}.`);
  if (!key.startsWith(PACKED)) throw tooNew(SUBJECT);
  try {
    return await (await gunzip(fromBase64Url(key.slice(PACKED.length)), MOST_BYTES, SUBJECT)).text();
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(SUBJECT);
  }
}

const loaded = new Map<string, Promise<LoadedLesson>>();

/** The same promise for the same key, as `useAwaited` needs. It rejects with a `Refusal`. */
export function readLesson(key: string): Promise<LoadedLesson> {
  const lesson = loaded.get(key) ?? sourceOf(key).then((source) => ({ ...parse(source, SUBJECT), key, source }));
  loaded.set(key, lesson);
  return lesson;
}

/** Throws a `Refusal` that names the file and the line, if it is not a lesson. */
export async function keyOfFile(file: File): Promise<string> {
  const source = await file.slice(0, MOST_BYTES).text();
  parse(source, file.name);
  return PACKED + (await toBase64Url(await gzip(new Blob([source]))));
}
