// An answer in the one form that every language gives it; see session/answer.ts and pyspark/_runtime/answers.py.
import * as v from 'valibot';
import type { AnswerValue } from '../../session/answer.ts';

/** A stranger's JSON may nest deeply enough to fill the stack. */
const DEEPEST = 50;

function isAnswer(value: unknown, depth = 0): boolean {
  if (value === null || typeof value !== 'object') return value !== undefined;
  const items: unknown = Array.isArray(value) ? value : Reflect.get(value, 'unordered');
  return depth < DEEPEST && Array.isArray(items) && items.every((item) => isAnswer(item, depth + 1));
}

export const answerSchema = v.custom<AnswerValue>((value) => isAnswer(value));

/** What the solution gave for one check: its answer, its printed text or its figure. Null where the rule needs none. */
export const expectedSchema = v.nullable(v.object({ value: answerSchema }));

export type Expected = v.InferOutput<typeof expectedSchema>;
