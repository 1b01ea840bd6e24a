import type { ProgramError } from './events/schema.ts';
import { siteOf, userStack } from './serialization/index.ts';
import { SparkError } from './spark-error.ts';

/** An error that is already described for the user: one from a task, or from another language. */
export class DescribedError extends SparkError {
  readonly details: ProgramError;

  constructor(details: ProgramError, message = details.message) {
    super(message);
    this.details = details;
  }
}

export const isStackOverflow = (error: unknown): boolean =>
  error instanceof Error && /^(Maximum call stack size exceeded|too much recursion)\.?$/.test(error.message);

const TOO_DEEP =
  '. A recursion, a value or a query is nested too deeply. In a long loop, cut the lineage with a checkpoint.';

export function describeError(error: unknown): ProgramError {
  if (error instanceof DescribedError) return error.details;
  if (!(error instanceof Error)) return { name: 'Error', message: String(error), site: null };
  const message = String(error.message) + (isStackOverflow(error) ? TOO_DEEP : '');
  return { name: String(error.name), message, site: siteOf(error), stack: userStack(error) };
}

/** One line, worded as Spark's own so that searching the web for it helps. */
export function summarizeError({ name, message, task }: ProgramError): string {
  if (!task) return message;
  const times = task.attempts === 1 ? '1 time' : `${task.attempts} times`;
  return `Job aborted due to stage failure: Task ${task.partition} in stage ${task.stage} failed ${times}: ${name}: ${message}`;
}
