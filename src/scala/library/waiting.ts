// How code waits for a job with no `await` in sight. What may wait returns its value, or else a promise of it.
import { currentDriver } from '../../engine/driver/driver.ts';
import { currentTask } from '../../engine/executor/running-task.ts';
import { SHIP_AS } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/scala.ts';
import { EXCEPTIONS } from './exceptions.ts';

type Eventually<Value> = Value | Promise<Value>;
type Fn = (...args: unknown[]) => unknown;

export const after = <Value, Result>(value: Eventually<Value>, next: (value: Value) => Result): Eventually<Result> =>
  value instanceof Promise ? value.then(next) : next(value);

function resume(body: Generator, first: IteratorResult<unknown>): unknown {
  let step = first;
  while (!step.done && !(step.value instanceof Promise)) step = body.next(step.value);
  if (step.done) return step.value;
  return (step.value as Promise<unknown>).then(
    (value) => resume(body, body.next(value)),
    (error: unknown) => resume(body, body.throw(error)),
  );
}

/** Runs a function's body, which yields whatever it may have to wait for. */
export function proceed(start: () => Generator): unknown {
  const body = start();
  return resume(body, body.next());
}

class Suspension extends EXCEPTIONS.ControlThrowable {}

/**
 * Calls a method of the library with functions that may wait. When one does, the call is abandoned, and made again
 * once the job has ended, with the functions' earlier answers given back and not computed twice.
 */
export function replay(
  receiver: unknown,
  args: unknown[],
  call: (receiver: unknown, ...args: unknown[]) => unknown,
): unknown {
  const answers: (() => unknown)[] = [];
  const isReadOnce = typeof Object(receiver).hasNext === 'function';
  let [asked, isRunning] = [0, false];
  let pending: Promise<unknown> | undefined;
  const ask = (fn: Fn, given: unknown[]): unknown => {
    if (isRunning && asked < answers.length) return answers[asked++]();
    const answer = fn(...given);
    if (answer instanceof Promise) {
      if (!isRunning || isReadOnce) throw new SparkError(errors.actionInIterator());
      pending = answer;
      throw new Suspension();
    }
    if (isRunning) asked = answers.push(() => answer);
    return answer;
  };
  const remembering = args.map((arg) =>
    typeof arg === 'function'
      ? Object.assign((...given: unknown[]) => ask(arg as Fn, given), arg, { [SHIP_AS]: () => arg })
      : arg,
  );
  const attempt = (): unknown => {
    [asked, isRunning] = [0, true];
    try {
      return call(receiver, ...remembering);
    } catch (error) {
      if (!(error instanceof Suspension) || !pending) throw error;
      const failing = (cause: unknown) => (): never => {
        throw cause;
      };
      return pending.then((value) => () => value, failing).then((answer) => answers.push(answer) && attempt());
    } finally {
      isRunning = false;
    }
  };
  return attempt();
}

/** On the driver other work goes on meanwhile, as a stream's batches must. */
export function sleep(milliseconds: number): Promise<void> | undefined {
  if (!currentTask()) return currentDriver().track(new Promise((resolve) => setTimeout(resolve, milliseconds)));
  for (const end = performance.now() + milliseconds; performance.now() < end;);
  return undefined;
}
