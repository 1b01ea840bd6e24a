// How far the student has come in each lesson. Where storage fails, it lasts as long as the tab.
import * as v from 'valibot';
import { create } from 'zustand';
import { languageSchema } from '../../state/playground/description.ts';
import { preference } from '../../state/playground/preference.ts';

const progressSchema = v.object({
  /** For listing a teacher's lesson without unpacking it. */
  title: v.optional(v.string()),
  /** The choice that was made, by language, since the choices may differ. */
  predicted: v.optional(v.record(languageSchema, v.number())),
  solved: v.optional(v.boolean()),
});

export type LessonProgress = v.InferOutput<typeof progressSchema>;

const stored = preference('lessons', v.record(v.string(), progressSchema), {});

/** By the lesson's key. */
export const useLessonProgress = create<Partial<Record<string, LessonProgress>>>(stored.read);

/** Storage is read again first, to keep what another tab has done. */
export function noteProgress(key: string, change: LessonProgress): void {
  const all = stored.read();
  const progress = { ...all[key], ...useLessonProgress.getState()[key], ...change };
  stored.write({ ...all, [key]: progress });
  useLessonProgress.setState({ [key]: progress });
}

export function forgetLesson(key: string): void {
  const all = stored.read();
  delete all[key];
  stored.write(all);
  useLessonProgress.setState({ [key]: undefined });
}
