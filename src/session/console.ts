// A TypeScript program's `console`, which formats as Node's does on every host.
import { formatWithOptions, inspect } from 'node-inspect-extracted';
import { currentTask } from '../engine/executor/running-task.ts';
import type { OutputStream } from '../engine/executor/task-protocol.ts';

/** Results are printed to be read, so nothing in them is left out. */
const WHOLE = { depth: null, maxArrayLength: null, maxStringLength: null };

type Print = (stream: OutputStream, text: string) => void;

export const showValue = (value: unknown): string => inspect(value, WHOLE);

export function createConsole(print: Print): Record<string, (...values: unknown[]) => void> {
  let margin = '';
  const printer =
    (stream: OutputStream) =>
    (...values: unknown[]): void =>
      print(stream, `${margin}${formatWithOptions(WHOLE, ...values).replaceAll('\n', `\n${margin}`)}\n`);
  const [out, error] = [printer('stdout'), printer('stderr')];
  const timers = new Map<unknown, number>();
  const counts = new Map<unknown, number>();
  return {
    log: out,
    info: out,
    debug: out,
    dir: (value) => out(value),
    table: (value) => out(value),
    warn: error,
    error,
    assert: (holds, ...values) => void (holds || error('Assertion failed', ...values)),
    group(...values) {
      if (values.length > 0) out(...values);
      margin += '  ';
    },
    groupEnd: () => void (margin = margin.slice(2)),
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      out(`${label}: ${counts.get(label)}`);
    },
    time: (label = 'default') => void timers.set(label, performance.now()),
    timeEnd: (label = 'default') => out(`${label}: ${(performance.now() - (timers.get(label) ?? NaN)).toFixed(3)}ms`),
  };
}

/** Makes this thread's own console print through the task that is running, if one is. */
export function captureTaskPrints(): void {
  const inTask = createConsole((stream, text) => currentTask()?.printer.print(stream, text));
  for (const [name, print] of Object.entries(inTask)) {
    const original = Reflect.get(console, name) as typeof print;
    Reflect.set(console, name, (...values: unknown[]) => (currentTask() ? print : original)(...values));
  }
}
