// A playground without its notebook and its files' contents: the part that links, playground files and saved work have in common.
import * as v from 'valibot';
import { count } from '../../../engine/events/count-schema.ts';
import { faultSchema } from '../../../engine/events/schema.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { PLAYGROUND_LIMITS } from './limits.ts';
import type { Playground } from './playground.ts';

/** Version 2 adds to version 1, so one schema reads both. */
export const FORMAT_VERSION = 2;

const isPlainPath = (path: string) =>
  path.startsWith('/') &&
  path
    .slice(1)
    .split('/')
    .every((part) => part !== '' && part !== '.' && part !== '..');

export const languageSchema = v.picklist(['typescript', 'python', 'scala']);

export const settingsSchema = v.object({
  executors: v.optional(v.pipe(count, v.minValue(1), v.maxValue(LIMITS.executors)), 2),
  args: v.optional(v.array(v.string()), []),
  conf: v.optional(v.record(v.string(), v.string()), {}),
  faults: v.optional(
    v.array(
      v.object({
        when: v.union([v.object({ afterTasks: count }), v.object({ beforeJob: count })]),
        fault: faultSchema,
        anchor: v.optional(v.object({ job: v.optional(v.string()), tasks: count, target: v.optional(v.string()) })),
      }),
    ),
    [],
  ),
  paceMs: v.optional(v.pipe(v.number(), v.finite(), v.minValue(0)), 0),
});

export const descriptionSchema = v.object({
  version: v.picklist([1, FORMAT_VERSION]),
  name: v.string(),
  language: languageSchema,
  code: v.string(),
  ...settingsSchema.entries,
  files: v.pipe(
    v.array(v.object({ path: v.pipe(v.string(), v.check(isPlainPath)), bytes: count })),
    v.maxLength(PLAYGROUND_LIMITS.files),
  ),
});

export type Description = v.InferOutput<typeof descriptionSchema>;

export function describePlayground({ files, notebook: _notebook, ...rest }: Playground): Description {
  return { version: FORMAT_VERSION, ...rest, files: [...files].map(([path, { size }]) => ({ path, bytes: size })) };
}

export function fromDescription(
  description: Description,
  files: Playground['files'],
  notebook?: Playground['notebook'],
): Playground {
  const { name, language, code, executors, args, conf, faults, paceMs } = description;
  return { name, language, code, executors, args, conf, faults, paceMs, files, ...(notebook && { notebook }) };
}
