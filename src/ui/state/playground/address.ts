import * as v from 'valibot';
import { languageSchema } from './description.ts';

export const LESSON_PARTS = ['program', 'exercise', 'solution'] as const;

/** Something that can be opened again unchanged, which is what Reset does. */
export const originSchema = v.variant('kind', [
  v.object({ kind: v.literal('example'), id: v.string(), language: languageSchema }),
  v.object({ kind: v.literal('link'), hash: v.string() }),
  v.object({
    kind: v.literal('lesson'),
    lesson: v.string(),
    part: v.picklist(LESSON_PARTS),
    language: languageSchema,
  }),
]);

/** Where a playground can be loaded from. */
export const addressSchema = v.variant('kind', [originSchema, v.object({ kind: v.literal('saved'), id: v.string() })]);

export type Origin = v.InferOutput<typeof originSchema>;
export type LessonOrigin = Extract<Origin, { kind: 'lesson' }>;
export type Address = v.InferOutput<typeof addressSchema>;
