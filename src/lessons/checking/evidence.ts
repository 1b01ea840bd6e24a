// What one exercise did, out of a run that holds them all.
import * as v from 'valibot';
import type { EngineEvent, ProgramError } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import { checks as words } from '../../messages/en/checks.ts';
import { sayPhrased } from '../../messages/say.ts';
import type { AnswerValue } from '../../session/answer.ts';
import { traceOf, type Trace } from '../../trace/index.ts';
import type { Rdd } from '../../trace/model/program.ts';
import { shorten } from '../../trace/wording.ts';
import { answerSchema } from './answer.ts';
import { eventsOf, type Step } from './attempt.ts';

export interface Evidence {
  /** Why its code did not run to its end. */
  failure: string | null;
  /** With only the jobs that count for it. */
  trace: Trace;
  /** What the driver printed to stdout. */
  output: string;
  answerTo(expression: string): { value: AnswerValue } | { failure: string };
}

const MOST_ANSWER_CHARACTERS = 5_000_000;
const WORK_EVENTS = new Set<EngineEvent['type']>(['jobStarted', 'taskEnded', 'blocksChanged', 'executorRemoved']);
const startsJob = ({ events }: Step): boolean => events.some(({ type }) => type === 'jobStarted');

export const rddsOf = (trace: Trace): Rdd[] => trace.applications.flatMap(({ rdds }) => [...rdds.values()]);

function describe(error: ProgramError, steps: readonly Step[]): string {
  const { name, site } = error;
  const problem = shorten([name, sayPhrased(error).trim().split('\n')[0]].filter(Boolean).join(': '), 200);
  const step = steps.find(({ source }) => source === site?.source);
  if (!site || !step || step.expression) return problem;
  return step.cell ? words.inCell(problem, step.cell, site.line) : words.onLine(problem, site.line);
}

/** Collecting an answer is not the student's `collect`. Advice on functions is only for a program's, so all become that. */
function eventsAsCounted({ events, expression, source }: Step): EngineEvent[] {
  return events.map((event) => {
    if (event.type === 'codeShipped')
      return { ...event, functions: event.functions.map((own) => ({ ...own, source: PROGRAM_ID })) };
    const isOurs = event.type === 'jobStarted' && expression !== undefined && (event.site?.source ?? source) === source;
    return isOurs ? { ...event, action: 'answer' } : event;
  });
}

function traceWith(steps: readonly Step[], counted: readonly Step[]): Trace {
  const upToLast = steps.slice(0, steps.indexOf(counted.at(-1)!) + 1);
  return traceOf(
    upToLast.flatMap((step) =>
      counted.includes(step) ? eventsAsCounted(step) : step.events.filter(({ type }) => !WORK_EVENTS.has(type)),
    ),
  );
}

/**
 * Where the answer is a call, that call is measured. Otherwise the exercise's own jobs are, with the job that collects
 * an answer which they left lazy. If that makes no job, the work was done elsewhere, and all of the program counts.
 */
function traceFor(steps: readonly Step[], own: readonly Step[], answers: readonly Step[]): Trace {
  const call = answers.find((step) => /^[^.[]+\(/.test(step.expression!) && startsJob(step));
  if (call) return traceWith(steps, [call]);
  const ownTrace = traceWith(steps, own);
  const computed = new Set(rddsOf(ownTrace).flatMap(({ name, visits }) => (visits.size > 0 ? name : [])));
  const lazy = answers.filter((step) => startsJob(step) && !computed.has(step.expression!.split('.')[0]));
  if (lazy.length > 0) return traceWith(steps, [...own, ...lazy]);
  return own.some(startsJob)
    ? ownTrace
    : traceWith(
        steps,
        steps.filter(({ expression }) => !expression),
      );
}

function answerIn(step: Step | undefined, steps: readonly Step[]): ReturnType<Evidence['answerTo']> {
  if (step?.error) return { failure: describe(step.error, steps) };
  if ((step?.value?.length ?? 0) > MOST_ANSWER_CHARACTERS)
    return { failure: words.answerTooLong(MOST_ANSWER_CHARACTERS) };
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), answerSchema), step?.value);
  return parsed.success ? { value: parsed.output } : { failure: words.noAnswer };
}

/** `seconds` is the limit that the steps ran under. */
export function evidenceOf(steps: readonly Step[], exercise: number, seconds: number): Evidence {
  const code = steps.filter(({ expression }) => expression === undefined);
  const own = code.filter((step) => step.exercise === exercise);
  const answers = steps.filter((step) => step.exercise === exercise && step.expression !== undefined);
  const breakdown = steps.at(-1)?.breakdown;
  const error = own.find((step) => step.error)?.error;
  const printed = eventsOf(own.length > 0 ? own : code).flatMap((event) =>
    event.type === 'output' && event.stream === 'stdout' && event.executor === null ? event.text : [],
  );
  return {
    failure: breakdown ? words[breakdown](seconds) : error ? describe(error, steps) : null,
    trace: traceFor(steps, own, answers),
    output: printed.join(''),
    answerTo: (expression) =>
      answerIn(
        answers.find((step) => step.expression === expression),
        steps,
      ),
  };
}
