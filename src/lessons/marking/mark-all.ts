// Marks hand-ins a few at a time, each in a sandbox of its own.
import { marking as words } from '../../messages/en/marking.ts';
import type { Language } from '../../session/run-request.ts';
import type { Attempt, Submission } from '../checking/attempt.ts';
import type { Checker } from '../checking/checker.ts';
import type { Breakdown } from '../checking/watched-run.ts';
import { markExercise, type Mark } from './marks.ts';

export interface HandIn {
  student: string;
  path: string;
  /** Rejects with the reason, for the teacher, where it cannot be read. */
  read(): Promise<Submission & { language: Language; student?: string }>;
}

export interface Marked {
  mark: Mark;
  attempt: Attempt | null;
}

interface Marking {
  /** From the teacher's copy. Nothing of a hand-in's own lesson or settings is used. */
  checkers: Partial<Record<Language, Checker>>;
  lanes: number;
  signal: AbortSignal;
  /** A hand-in that is run again is reported again. */
  report(index: number, marked: Marked): void;
}

async function markOne(handIn: HandIn, checkers: Marking['checkers']): Promise<Marked> {
  const unmarked = (problem: string, student = handIn.student): Marked => ({
    mark: { student, path: handIn.path, problem, exercises: [] },
    attempt: null,
  });
  const submission = await handIn.read().catch((error: Error) => error);
  if (submission instanceof Error) return unmarked(submission.message);
  const { language, student = handIn.student } = submission;
  const checker = checkers[language];
  if (!checker) return unmarked(words.otherLanguage(language), student);
  const { verdicts, attempt } = await checker.examine(submission, checker.dataSets.at(-1)!);
  // Such a byte is harmless in a comment. Elsewhere, the marks would be lost to the file's encoding.
  const isGarbled = typeof submission.work === 'string' && submission.work.includes('\uFFFD');
  if (isGarbled && verdicts.flat().some(({ passed }) => !passed))
    return { ...unmarked(words.notUtf8, student), attempt };
  const exercises = checker.bench.edition.exercises.map((exercise, at) => markExercise(exercise, verdicts[at]));
  return { mark: { student, path: handIn.path, problem: null, exercises }, attempt };
}

/**
 * A browser may keep all the sandboxes in one process, so one that fills the memory can take its neighbours with it.
 * Once any has crashed, all that broke down are therefore run again at the end, one at a time.
 */
export async function markAll(handIns: readonly HandIn[], { checkers, lanes, signal, report }: Marking): Promise<void> {
  const broken = new Map<number, Breakdown[]>();
  async function work(queue: number[]): Promise<void> {
    while (queue.length > 0 && !signal.aborted) {
      const index = queue.shift()!;
      const marked = await markOne(handIns[index], checkers);
      const breakdowns = marked.attempt?.steps.flatMap((steps) => steps.at(-1)?.breakdown ?? []) ?? [];
      if (breakdowns.length > 0) broken.set(index, breakdowns);
      if (!signal.aborted) report(index, marked);
    }
  }
  const queue = [...handIns.keys()];
  await Promise.all(Array.from({ length: lanes }, () => work(queue)));
  if (lanes > 1 && [...broken.values()].flat().includes('memory')) await work([...broken.keys()]);
}
