// Python RDDs as the engine sees them, and what libraries need to exchange records with Python inside a task.
import type {
  Action,
  Buckets,
  Computation,
  PartitionScope,
  RecordFormat,
  ShuffleWriter,
} from '../../engine/computation.ts';
import type { PartitionTap } from '../../engine/executor/partition-tap.ts';
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import type { Shipped } from '../shipped.ts';
import { handle } from '../wire/values.ts';
import { describePlan, type PythonRecords } from './plan.ts';
import { callTask, pickleValues } from './task-interpreter.ts';

/** Cached partitions are pickled, and kept outside Python's memory. A task that changes a record changes a copy. */
export const pythonFormat: RecordFormat<PythonRecords, Uint8Array> = {
  hold: (records) => (callTask('hold', describePlan(records)) as Uint8Array).slice(),
  sizeOf: (held) => held.length,
  read: (held, tap) => ({ tap, held }),
  encode: (held) => held,
  decode: (bytes) => bytes,
};
registerNames('python', { pythonFormat });

/** `steps` is null until the RDD is frozen. Until then, whatever reads it brings its step along. */
export const computeInPython = shippable('python.compute', (steps: Shipped | null): Computation<PythonRecords> => ({
  format: pythonFormat,
  compute: (scope: PartitionScope<PythonRecords>) => ({ tap: scope.tap, scope, steps }),
}));

export const runInPython = shippable('python.run', (sink: Shipped): Action<PythonRecords, Uint8Array> => ({
  run: (records) => callTask('run', describePlan(records), sink.pickled) as Uint8Array,
}));

export const writeShuffle = shippable('python.writeShuffle', (sink: Shipped): ShuffleWriter<PythonRecords> => ({
  run: (records) => callTask('run', describePlan(records), sink.pickled) as Buckets,
}));

/** Computes a partition of a frozen Python RDD. `convert`, if given, is first applied to each record. */
export const toValues = (records: PythonRecords, convert?: Shipped): unknown[] =>
  callTask('to_values', describePlan(records), convert?.pickled) as unknown[];

/** A partition for a computation in `pythonFormat` to return. `convert`, if given, makes a record of each value. */
export const fromValues = (values: readonly unknown[], tap: PartitionTap, convert?: Shipped): PythonRecords => ({
  tap,
  held: pickleValues(values),
  convert,
});

/** Calls a shipped Python function. It is unpickled once a task. */
export const callPython = (fn: Shipped, ...args: unknown[]): unknown => callTask('call', fn.pickled, args);

/** Calls a shipped function with an iterator of the inputs, and gives what it yields. Both sides are lazy. */
export function* iteratePython(fn: Shipped, inputs: Iterable<unknown>, ...args: unknown[]): Iterable<unknown> {
  const id = callTask('start_iterator', fn.pickled, handle(inputs[Symbol.iterator]()), args);
  for (let next; (next = callTask('advance_iterator', id) as unknown[]).length > 0;) yield next[0];
}
