import type { Language, RunRequest } from '../session/run-request.ts';
import type { Block } from './blocks.ts';
import type { Rule } from './rules.ts';

/** Version 2 adds Scala. */
export const LESSON_VERSION = 2;
export const LESSON_CHARACTERS = 100_000;

export interface Choice {
  text: string;
  correct: boolean;
}

export interface Check {
  label: string;
  rule: Rule;
}

/** A lesson as the reader of one language sees it. */
export interface Edition {
  text: Block[];
  program: string;
  question: Block[];
  choices: Choice[];
  answer: Block[];
  exercise: Block[];
  starter: string;
  checks: Check[];
  hint: Block[];
  solution: string;
  solutionText: Block[];
}

export interface Lesson {
  title: string;
  summary: string;
  group: string;
  settings: Pick<RunRequest, 'executors' | 'conf' | 'faults'>;
  /** At least one. */
  editions: Partial<Record<Language, Edition>>;
}

export function languagesOf(lesson: Lesson): Language[] {
  return Object.keys(lesson.editions) as Language[];
}
