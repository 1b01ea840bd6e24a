// A link, a playground file and a hand-in keep their lesson as one more of their files.
import * as v from 'valibot';
import { COURSE } from '../../../lessons/course.ts';
import type { Files } from '../../../lessons/lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { damaged } from '../../dialogs/share/package.ts';
import { LESSON_PARTS, type LessonOrigin } from '../../state/playground/address.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { keyOf, readLesson } from './lesson-source.ts';
import { noteProgress } from './progress-store.ts';
import { CARRIED_LESSON } from './shown-lesson.ts';

const carriedSchema = v.object({
  /** The id of one in the course, or else its whole file. */
  lesson: v.union([v.object({ id: v.string() }), v.object({ source: v.string() })]),
  part: v.picklist(LESSON_PARTS),
  student: v.optional(v.string()),
});

type Carried = v.InferOutput<typeof carriedSchema>;

async function isSame(a: Blob, b: Blob | undefined): Promise<boolean> {
  if (a.size !== b?.size) return false;
  const [left, right] = [new Uint8Array(await a.arrayBuffer()), new Uint8Array(await b.arrayBuffer())];
  return left.every((byte, at) => byte === right[at]);
}

/** The lesson's data is not packed a second time. */
export async function withLesson(
  playground: Playground,
  { lesson: key, part }: LessonOrigin,
  student?: string,
): Promise<Playground> {
  const { source, files: given } = await readLesson(key);
  const carried: Carried = { lesson: COURSE.has(key) ? { id: key } : { source }, part, student };
  const files = new Map([[CARRIED_LESSON, new Blob([JSON.stringify(carried)])]]);
  for (const [path, content] of playground.files)
    if (!(await isSame(content, given.get(path)))) files.set(path, content);
  return { ...playground, files };
}

/** Null where there is none, or it is damaged. */
export async function carriedIn(files: Files): Promise<Carried | null> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), carriedSchema), await files.get(CARRIED_LESSON)?.text());
  return parsed.success ? parsed.output : null;
}

export const withoutLesson = (files: Files): Files => new Map([...files].filter(([path]) => path !== CARRIED_LESSON));

/** Throws only a `Refusal`. */
export async function takeLesson(packed: Playground): Promise<{ playground: Playground; origin: LessonOrigin | null }> {
  const carried = await carriedIn(packed.files);
  if (!carried) throw damaged(words.thisLesson);
  const key = 'id' in carried.lesson ? carried.lesson.id : await keyOf(carried.lesson.source, words.thisLesson);
  const { title, files, editions } = await readLesson(key);
  const { language } = packed;
  noteProgress(key, { title });
  return {
    playground: { ...packed, files: new Map([...files, ...withoutLesson(packed.files)]) },
    origin: editions[language] ? { kind: 'lesson', lesson: key, part: carried.part, language } : null,
  };
}
