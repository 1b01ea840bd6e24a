// Checks work by running it, and comparing what it gives with what the solution gives on the same data.
import { checks as words } from '../../messages/en/checks.ts';
import { LessonError } from '../format/lesson-error.ts';
import { isAboutAnswer, needsSolution } from '../format/rules.ts';
import { hasHiddenData, type Files } from '../lesson.ts';
import type { Expected } from './answer.ts';
import { attempt, type Attempt, type Bench, type DataSet, type Submission } from './attempt.ts';
import { evidenceOf } from './evidence.ts';
import { judge, observe, type Verdict } from './judge.ts';

/** By exercise and check. */
export type Verdicts = Verdict[][];

export interface Examination {
  verdicts: Verdicts;
  attempt: Attempt;
}

export class Checker {
  private readonly solved = new Map<DataSet, Promise<Attempt>>();

  /** `samples` are the files that every program can read. */
  constructor(
    readonly bench: Bench,
    private readonly samples: Files = new Map(),
  ) {}

  /** The sets that work is judged on. Marks come from the last. */
  get dataSets(): DataSet[] {
    return hasHiddenData(this.bench.lesson, this.bench.edition) ? ['visible', 'hidden'] : ['visible'];
  }

  /** What the solution gives. Throws a `LessonError` where it gives nothing. */
  async expected(data: DataSet): Promise<Expected[][]> {
    const { lesson, edition } = this.bench;
    const isAsked = edition.exercises.some(({ checks }) => checks.some(({ rule }) => needsSolution(rule)));
    if (edition.solution === null || !isAsked) return edition.expected ?? [];
    const { steps } = await this.solve(data);
    return edition.exercises.map(({ checks }, at) => {
      const evidence = evidenceOf(steps[at], at, lesson.seconds);
      return checks.map(({ rule, line }) => {
        if (!needsSolution(rule)) return null;
        const seen = evidence.failure ? { failure: evidence.failure } : observe(rule, evidence);
        if ('value' in seen) return seen;
        // It may have been the computer's fault, so the next check tries again.
        this.solved.delete(data);
        throw new LessonError(line, words.solutionFails(edition.language, data === 'hidden', seen.failure));
      });
    });
  }

  async examine({ work, files }: Submission, data: DataSet): Promise<Examination> {
    const running = attempt(this.bench, { work, files: new Map([...this.samples, ...files]) }, data);
    const [made, expected] = await Promise.all([running, this.expected(data)]);
    return { verdicts: this.judgeAll(made, expected), attempt: made };
  }

  /** For a student: hidden data is tried once an exercise holds on the data that they can see. */
  async check(submission: Submission): Promise<Verdicts> {
    const { verdicts } = await this.examine(submission, 'visible');
    const isSolved = verdicts.map((own) => own.every(({ passed }) => passed));
    if (!this.dataSets.includes('hidden') || !isSolved.includes(true)) return verdicts;
    const hidden = (await this.examine(submission, 'hidden')).verdicts;
    const onOtherData = ({ passed, reason }: Verdict): Verdict =>
      passed ? { passed } : { passed, reason: words.onOtherData(reason ?? '') };
    return verdicts.map((own, at) => (isSolved[at] ? hidden[at].map(onOtherData) : own));
  }

  /** For an author: throws a `LessonError` at the first check that the solution itself fails. */
  async verifySolution(): Promise<void> {
    const { exercises, language, solution } = this.bench.edition;
    if (solution === null) return;
    const verify = async (data: DataSet): Promise<void> => {
      const verdicts = this.judgeAll(await this.solve(data), await this.expected(data));
      const all = exercises.flatMap(({ checks }, at) =>
        checks.map(({ line }, place) => ({ line, ...verdicts[at][place] })),
      );
      const failed = all.find(({ passed }) => !passed);
      if (failed)
        throw new LessonError(failed.line, words.solutionFails(language, data === 'hidden', failed.reason ?? ''));
    };
    await Promise.all(this.dataSets.map(verify));
  }

  /** The indexes of the exercises whose answers could be copied from a run on the visible data. */
  async guessableExercises(): Promise<number[]> {
    const [visible, last] = await Promise.all([this.expected('visible'), this.expected(this.dataSets.at(-1)!)]);
    return this.bench.edition.exercises.flatMap(({ checks }, at) => {
      const differs = (place: number) => JSON.stringify(visible[at]?.[place]) !== JSON.stringify(last[at]?.[place]);
      return checks.length === 0 || checks.some(({ rule }, place) => isAboutAnswer(rule) && differs(place)) ? [] : at;
    });
  }

  private solve(data: DataSet): Promise<Attempt> {
    const solving =
      this.solved.get(data) ?? attempt(this.bench, { work: this.bench.edition.solution!, files: this.samples }, data);
    this.solved.set(data, solving);
    return solving;
  }

  private judgeAll({ steps, unset }: Attempt, expected: Expected[][]): Verdicts {
    const { lesson, edition } = this.bench;
    return edition.exercises.map(({ checks }, at) => {
      const evidence = evidenceOf(steps[at], at, lesson.seconds);
      return checks.map(({ rule }, place) => {
        const verdict = judge(rule, evidence, expected[at]?.[place] ?? null);
        const isExplained = !verdict.passed && !evidence.failure && unset.length > 0;
        return isExplained ? { passed: false, reason: words.keepVariable(unset[0]) } : verdict;
      });
    });
  }
}
