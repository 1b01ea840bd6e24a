import type { Language, RunRequest } from '../session/run-request.ts';
import type { Expected } from './checking/answer.ts';
import type { Block } from './format/blocks.ts';
import type { Rule } from './format/rules.ts';

/** Version 2 adds Scala. Version 3 adds data and any number of exercises, and needs no section. */
export const LESSON_VERSION = 3;
export const LESSON_CHARACTERS = 20_000_000;

export type Files = ReadonlyMap<string, Blob>;

export interface WorkCell {
  type: string;
  source: string;
}

/** A script, or a notebook's cells. */
export type Work = string | readonly WorkCell[];

export interface Choice {
  text: string;
  correct: boolean;
}

export interface Question {
  text: Block[];
  choices: Choice[];
  answer: Block[];
}

export interface Check {
  label: string;
  rule: Rule;
  isHidden: boolean;
  /** Where the lesson states it. */
  line: number;
}

export interface Exercise {
  title: string;
  points: number;
  text: Block[];
  /** The visible ones come first, so each has the same place in the student's copy. */
  checks: Check[];
  hint: Block[];
  solutionText: Block[];
}

/** A lesson as the reader of one language sees it. */
export interface Edition {
  language: Language;
  text: Block[];
  program: string | null;
  question: Question | null;
  exercises: Exercise[];
  /** One piece of work holds all the exercises. */
  starter: Work;
  solution: Work | null;
  /** The code that takes the place of each variable's value, in the run on hidden data. */
  hiddenValues: ReadonlyMap<string, string>;
  /** In a student's copy: what the solution gave on the visible data, by exercise and check. */
  expected: Expected[][] | null;
}

export interface Lesson {
  title: string;
  summary: string;
  group: string;
  form: 'script' | 'notebook';
  /** How long a checked cell or exercise may run. */
  seconds: number;
  settings: Pick<RunRequest, 'executors' | 'conf' | 'faults'>;
  /** It gives points, or is a student's copy, so it is to be handed in. */
  isAssignment: boolean;
  files: Files;
  hiddenFiles: Files;
  /** At least one. */
  editions: Partial<Record<Language, Edition>>;
}

export function languagesOf(lesson: Lesson): Language[] {
  return Object.keys(lesson.editions) as Language[];
}

export const hasHiddenData = (lesson: Lesson, edition: Edition): boolean =>
  lesson.hiddenFiles.size + edition.hiddenValues.size > 0;

/** Whether it has anything that students are not to see. */
export function isTeachersCopy(lesson: Lesson): boolean {
  const hasSecrets = (edition: Edition) =>
    edition.solution !== null ||
    hasHiddenData(lesson, edition) ||
    edition.exercises.some(({ checks }) => checks.some(({ isHidden }) => isHidden));
  return lesson.isAssignment && Object.values(lesson.editions).some(hasSecrets);
}
