// Runs a piece of work on one set of data, and collects each exercise's answers. Nothing that is expected goes with it.
import type { EngineEvent } from '../../engine/events/schema.ts';
import type { RunRequest } from '../../session/run-request.ts';
import type { Edition, Exercise, Files, Lesson, Work } from '../lesson.ts';
import { mapCode } from '../work.ts';
import { withoutStop, withValue } from './code-text.ts';
import { piecesOf, type Piece } from './pieces.ts';
import { unwrapped } from './unwrap.ts';
import { WatchedRun, type SourceRun, type StartSandbox } from './watched-run.ts';

const PROGRAM_NAMES = { python: 'main.py', typescript: 'main.ts', scala: 'main.scala' };

export type DataSet = 'visible' | 'hidden';

/** What is the same for all work on one lesson in one language. */
export interface Bench {
  lesson: Lesson;
  edition: Edition;
  start: StartSandbox;
}

export interface Submission {
  work: Work;
  /** Its own, such as modules. The lesson's files take the place of any with their paths. */
  files: Files;
}

export interface Step extends SourceRun {
  exercise: number | null;
  cell: number | null;
  /** Set where it collects an answer, and runs none of the student's lines. */
  expression?: string;
}

export interface Attempt {
  /** For each exercise, all that ran in its sandbox. */
  steps: Step[][];
  /** The variables that could not be given their hidden values. */
  unset: string[];
}

function withHiddenValues(work: Work, { hiddenValues, language }: Edition): { work: Work; unset: string[] } {
  const unset = new Set(hiddenValues.keys());
  const changed = mapCode(work, (original) => {
    let code = original;
    for (const name of unset) {
      const replaced = withValue(code, name, hiddenValues.get(name)!, language);
      if (replaced !== undefined) unset.delete(name);
      code = replaced ?? code;
    }
    return code;
  });
  return { work: changed, unset: [...unset] };
}

const expressionsOf = ({ checks }: Exercise): Set<string> =>
  new Set(checks.flatMap(({ rule }) => (rule.kind === 'same' && rule.expression) || []));

/** Each answer is collected as soon as its exercise has run, since a later one may use its name again. */
async function runPieces(
  { lesson, edition, start }: Bench,
  pieces: Piece[],
  files: Files,
  wanted: number[],
): Promise<Step[]> {
  const { language, exercises } = edition;
  const whole = pieces.length === 1 && pieces[0].cell === null ? pieces[0] : undefined;
  const request: RunRequest = {
    ...lesson.settings,
    // Starting executors is most of a check's time. Partitions and results are the same with one, but faults are not.
    mostExecutors: lesson.settings.faults.length > 0 ? undefined : 1,
    language,
    code: whole?.code ?? '',
    path: PROGRAM_NAMES[language],
    args: [],
    paceMs: 0,
  };
  const run = new WatchedRun(start, request, files, lesson.seconds);
  const steps: Step[] = [{ ...(await run.started), exercise: whole?.exercise ?? null, cell: null }];
  const isAlive = (): boolean => !steps.at(-1)!.breakdown;
  const lastPieceOf = (exercise: number) => pieces.findLast((piece) => piece.exercise === exercise) ?? pieces.at(-1);

  for (const piece of pieces) {
    const { code: text, cell, exercise } = piece;
    if (piece !== whole && isAlive()) {
      steps.push({
        ...(await run.evaluate({ kind: cell ? 'cell' : 'shell', name: `${cell ?? ''}`, text })),
        exercise,
        cell,
      });
    }
    for (const due of wanted.filter((each) => lastPieceOf(each) === piece)) {
      for (const expression of expressionsOf(exercises[due])) {
        if (!isAlive()) break;
        steps.push({
          ...(await run.evaluate({ kind: 'answer', name: '', text: expression })),
          exercise: due,
          cell: null,
          expression,
        });
      }
    }
  }
  run.stop();
  return steps;
}

/** Where an exercise hangs or crashes, the rest run again in a new sandbox without it. */
export async function attempt(bench: Bench, submission: Submission, data: DataSet): Promise<Attempt> {
  const { lesson, edition } = bench;
  const { exercises, language } = edition;
  const needsVariables = exercises.some((exercise) => expressionsOf(exercise).size > 0);
  const given = mapCode(submission.work, (code) =>
    withoutStop(needsVariables ? unwrapped(code, language) : code, language),
  );
  const { work, unset } = data === 'hidden' ? withHiddenValues(given, edition) : { work: given, unset: [] };
  const files = new Map([...submission.files, ...lesson.files, ...(data === 'hidden' ? lesson.hiddenFiles : [])]);

  const steps: Step[][] = exercises.map(() => []);
  let pieces = piecesOf(work, exercises, language);
  let wanted = [...exercises.keys()];
  while (wanted.length > 0) {
    const ran = await runPieces(bench, pieces, files, wanted);
    for (const exercise of wanted) steps[exercise] = ran;
    const { breakdown, exercise: culprit, expression } = ran.at(-1)!;
    if (!breakdown || culprit === null) break;
    if (expression === undefined) pieces = pieces.filter(({ exercise }) => exercise !== culprit);
    wanted = wanted.filter((exercise) => exercise !== culprit);
  }
  return { steps, unset };
}

export const eventsOf = (steps: readonly Step[]): EngineEvent[] => steps.flatMap(({ events }) => events);
