// From verdicts to points.
import { groupBy, sumOf } from '../../trace/tallies.ts';
import type { Verdict } from '../checking/judge.ts';
import { isAboutAnswer } from '../format/rules.ts';
import type { Check, Exercise } from '../lesson.ts';

export interface ExerciseMark {
  /** Null where it has no checks, and so is for the teacher to mark. */
  points: number | null;
  checks: readonly Check[];
  verdicts: readonly Verdict[];
}

export interface Mark {
  student: string;
  /** The file that it came in. */
  path: string;
  /** Why it could not be run. It then has no exercises. */
  problem: string | null;
  exercises: ExerciseMark[];
}

const rounded = (points: number): number => Math.round(points * 100) / 100;

/** Checks share the points equally. How an answer was reached counts only if it is right, or doing nothing would earn marks. */
export function markExercise({ points, checks }: Exercise, verdicts: readonly Verdict[]): ExerciseMark {
  const isRight = checks.every(({ rule }, at) => !isAboutAnswer(rule) || verdicts[at].passed);
  const earned = checks.filter(({ rule }, at) => verdicts[at].passed && (isRight || isAboutAnswer(rule)));
  return { points: checks.length > 0 ? rounded((points * earned.length) / checks.length) : null, checks, verdicts };
}

export const totalOf = (exercises: readonly { points: number | null }[]): number =>
  rounded(sumOf(exercises, ({ points }) => points ?? 0));

export interface CommonFailure {
  exercise: number;
  label: string;
  students: number;
  /** The commonest one. */
  reason: string | undefined;
}

const byCount = <Entry>(groups: Map<unknown, Entry[]>): Entry[][] =>
  [...groups.values()].sort((a, b) => b.length - a.length);

/** Only the first check that a student fails in an exercise counts, since the others often follow from it. */
export function commonestFailures(marks: readonly Mark[], most: number): CommonFailure[] {
  const failures = marks.flatMap(({ exercises }) =>
    exercises.flatMap(({ checks, verdicts }, exercise) => {
      const at = verdicts.findIndex(({ passed }) => !passed);
      return at < 0 ? [] : { exercise, label: checks[at].label, reason: verdicts[at].reason };
    }),
  );
  return byCount(groupBy(failures, ({ exercise, label }) => `${exercise} ${label}`))
    .slice(0, most)
    .map((alike) => ({ ...byCount(groupBy(alike, ({ reason }) => reason))[0][0], students: alike.length }));
}
