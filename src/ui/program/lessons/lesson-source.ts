// A lesson's key is its id in the course, or else holds its whole file: `v1.`, then gzip in base64url. One that is too
// large for a link is kept in this browser, and its key is `kept.` and a hash of the file.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { COURSE } from '../../../lessons/course.ts';
import { LessonError, quote } from '../../../lessons/format/lesson-error.ts';
import { parseLesson } from '../../../lessons/format/parse-lesson.ts';
import { LESSON_CHARACTERS, type Lesson } from '../../../lessons/lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { fromBase64Url, toBase64Url } from '../../dialogs/share/link.ts';
import { damaged, gunzip, gzip, tooNew } from '../../dialogs/share/package.ts';
import { useLocale } from '../../state/locale-store.ts';
import { readSavedLesson, writeSavedLesson } from '../../state/playground/library.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { Refusal } from '../../state/playground/refusal.ts';
import { courseTranslations } from './course-translation.ts';

const PACKED = 'v1.';
const KEPT = 'kept.';
/** Enough for the longest lesson in any script. */
export const MOST_LESSON_BYTES = 4 * LESSON_CHARACTERS;
/** Leaves a link room for its other fields. */
const MOST_PACKED_BYTES = (PLAYGROUND_LIMITS.sharedLinkCharacters - 40) * 0.75;

export interface LoadedLesson extends Lesson {
  key: string;
  source: string;
}

/** Throws a `Refusal` that names the subject and the line. */
export function parseOrRefuse(source: string, subject: string, translation?: string): Lesson {
  try {
    return parseLesson(source, translation);
  } catch (error) {
    throw error instanceof LessonError ? new Refusal(words.inFile(subject, error.message)) : error;
  }
}

async function sourceOf(key: string): Promise<string> {
  if (COURSE.has(key)) return COURSE.get(key)!;
  if (key.startsWith(KEPT))
    return (await readSavedLesson(key).catch(() => null)) ?? Promise.reject(new Refusal(words.notStored));
  if (!/^v\d+\./.test(key)) throw new Refusal(words.noSuchLesson(quote(key)));
  if (!key.startsWith(PACKED)) throw tooNew(words.thisLesson);
  try {
    return await (await gunzip(fromBase64Url(key.slice(PACKED.length)), MOST_LESSON_BYTES, words.thisLesson)).text();
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(words.thisLesson);
  }
}

const loaded = new Map<string, Promise<LoadedLesson>>();

async function load(key: string): Promise<LoadedLesson> {
  const source = await sourceOf(key);
  const translation = COURSE.has(key) ? (await courseTranslations()).get(key) : undefined;
  return { ...parseOrRefuse(source, words.thisLesson, translation), key, source };
}

/** The same promise for the same key and language of the page, as `useAwaited` needs. It rejects with a `Refusal`. */
export function readLesson(key: string): Promise<LoadedLesson> {
  const name = COURSE.has(key) ? `${useLocale.getState()} ${key}` : key;
  if (!loaded.has(name)) loaded.set(name, load(key));
  return loaded.get(name)!;
}

/** Throws a `Refusal` if it is not a lesson. */
export async function keyOf(source: string, subject: string): Promise<string> {
  const lesson = parseOrRefuse(source, subject);
  const packed = await gzip(new Blob([source]));
  if (packed.size <= MOST_PACKED_BYTES) return PACKED + (await toBase64Url(packed));
  const key = KEPT + bytesToHex(sha256(utf8ToBytes(source))).slice(0, 32);
  loaded.set(key, Promise.resolve({ ...lesson, key, source }));
  // Where storage fails it lasts as long as the tab, and saving the student's work reports that.
  await writeSavedLesson(key, source).catch(() => {});
  return key;
}

/** With its `#`. Null where the lesson is too large for one. */
export function linkTo(key: string, language: string): string | null {
  const hash = `#lesson=${key}&lang=${language}`;
  return key.startsWith(KEPT) || hash.length > PLAYGROUND_LIMITS.sharedLinkCharacters ? null : hash;
}
