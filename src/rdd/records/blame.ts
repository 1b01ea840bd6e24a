// Errors of a task, tied to the user's call and to the record that caused them.
import type { Site } from '../../engine/events/schema.ts';
import { currentTask } from '../../engine/executor/running-task.ts';
import { DescribedError, describeError } from '../../engine/program-error.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import { preview } from './preview.ts';

/** The call by the user that a piece of work comes from. */
export interface Caller {
  operation: string;
  site: Site | null;
}

/** The same error if it names a line of the user's, or else one that names the caller's. */
export function locate(error: unknown, { site }: Caller): unknown {
  const details = describeError(error);
  return details.site || !site ? error : new DescribedError({ ...details, site });
}

/** Gives the error to throw, having noted the record that was being handled. */
export function blame(error: unknown, record: unknown, caller: Caller, rdd: number): unknown {
  const located = locate(error, caller);
  const task = currentTask();
  // The step nearest to the fault is the first to blame it.
  if (task && task.culprit?.error !== located) task.culprit = { error: located, rdd, record: preview(record) };
  return located;
}

export function notAPair(record: unknown, { operation }: Caller): TypeError {
  return new TypeError(errors.needsPairs(operation, preview(record)));
}

/** What a function gave where records were wanted. Null stands for Scala's `None`, and so for no records. */
export function asIterable(result: unknown, { operation }: Caller): Iterable<unknown> {
  if (result === null) return [];
  if (typeof (result as Iterable<unknown> | undefined)?.[Symbol.iterator] === 'function') {
    return result as Iterable<unknown>;
  }
  throw new TypeError(errors.needsRecords(operation, preview(result)));
}
