// Checks at the call, so that a mistake is reported on its own line and not later inside a task.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import type { Partitioning } from '../keys/partitioner.ts';
import { preview } from '../records/preview.ts';

export function checkFunction<Fn>(fn: Fn, operation: string): Fn {
  if (typeof fn !== 'function') throw new TypeError(errors.needsFunction(operation, preview(fn)));
  if (Object.prototype.toString.call(fn).startsWith('[object Async')) {
    throw new TypeError(errors.asyncFunction(operation));
  }
  return fn;
}

export function checkFlag(flag: boolean, operation: string): boolean {
  if (typeof flag === 'boolean') return flag;
  throw new TypeError(errors.needsFlag(operation, preview(flag)));
}

export function checkCount(count: number, operation: string, least = 0): number {
  if (Number.isInteger(count) && count >= least) return count;
  throw new SparkError(errors.needsCount(operation, least, preview(count)));
}

/** Scala puts the partitioning before a curried list of functions, or after a plain one. Either order is taken. */
export function splitArguments(
  args: unknown[],
  count: number,
  operation: string,
): { functions: ((a: never, b: never) => unknown)[]; partitioning?: Partitioning } {
  const isFirst = args.length > count && typeof args[0] !== 'function';
  const functions = Array.from({ length: count }, (_, at) => checkFunction(args[isFirst ? at + 1 : at], operation));
  return { functions: functions as never[], partitioning: args[isFirst ? 0 : count] as Partitioning | undefined };
}
