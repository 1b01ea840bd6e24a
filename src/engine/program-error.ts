import { errors } from '../messages/en/errors/engine.ts';
import { withPhrases } from '../messages/phrases.ts';
import type { ProgramError } from './events/schema.ts';
import { LIMITS } from './limits.ts';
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

/** As V8, Node's decoder and Firefox say it. */
const STRING_TOO_LONG = /^(Invalid string length|Cannot create a string longer|repeat count must be less than)/;

function explained(error: Error): string {
  if (STRING_TOO_LONG.test(error.message)) return errors.stringTooLong(LIMITS.stringLength.toLocaleString('en'));
  return String(error.message) + (isStackOverflow(error) ? errors.tooDeep() : '');
}

export function describeError(error: unknown): ProgramError {
  if (error instanceof DescribedError) return error.details;
  if (!(error instanceof Error)) return { name: 'Error', message: String(error), site: null };
  return { name: String(error.name), ...withPhrases(explained(error)), site: siteOf(error), stack: userStack(error) };
}

/** One line, worded as Spark's own so that searching the web for it helps. */
export function summarizeError({ name, message, task }: ProgramError): string {
  if (!task) return message;
  const times = task.attempts === 1 ? '1 time' : `${task.attempts} times`;
  return `Job aborted due to stage failure: Task ${task.partition} in stage ${task.stage} failed ${times}: ${name}: ${message}`;
}
