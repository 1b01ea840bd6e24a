// What executors do with state. A step makes a partition's state from the last one and the rows that have arrived.
import { childOf } from '../../../engine/files/paths.ts';
import { partName } from '../../../engine/files/save-parts.ts';
import { stageFile, type StagedFile } from '../../../engine/files/staging.ts';
import { runtimeError } from '../../errors.ts';
import { Batch } from '../../operators/batch.ts';
import { decodeRows, encodeRows, operator, rowAction, type Operator } from '../../operators/operator.ts';
import { field, structOf, type DataType } from '../../types/data-type.ts';
import { keyMakerOf } from '../../values/compare.ts';
import type { Value } from '../../values/value.ts';
import type { BatchTimes } from '../event-time.ts';

/** What became of an entry in a batch. Only the first two are there for the next. */
export type Fate = 'kept' | 'updated' | 'evicted' | 'late' | 'passing';

export interface Entry {
  fate: Fate;
  stored?: Value[];
  /** The row that it gives in this batch. */
  output?: Value[];
}

export interface StepInput extends BatchTimes {
  partition: number;
  /** What the last batch stored. It is a copy, which may be changed. */
  state: Value[][];
  /** For each input of the operator. */
  arrived: Value[][][];
}

/** A state's RDD has these columns: the fate, whether a row is given, the stored values and that row. */
export interface StepContext extends BatchTimes {
  inputs: number;
  storedWidth: number;
}

export const LEADING_COLUMNS = 2;
export const STATE_MARKER = '_SUCCESS';

export function keyReader(types: DataType[]): (values: Value[]) => unknown {
  return keyMakerOf(structOf(types.map((type) => field('', type))));
}

/** Declares a step. Its RDD's parents are the inputs, and then the last state if there is one. */
export function step<Spec>(
  name: string,
  advance: (input: StepInput, spec: Spec) => Iterable<Entry>,
): (context: StepContext, spec: Spec, hasState: boolean) => Operator {
  return operator(name, function* (scope, context: StepContext, spec: Spec, hasState: boolean) {
    const { inputs, storedWidth } = context;
    const arrived = Array.from({ length: inputs }, (_, at) => [...scope.input(at)].flatMap((batch) => batch.rows()));
    const state = (hasState ? [...scope.input(inputs)] : [])
      .flatMap((batch) => decodeRows(encodeRows(batch)).rows())
      .filter(([fate]) => fate === 'kept' || fate === 'updated')
      .map((row) => row.slice(LEADING_COLUMNS, LEADING_COLUMNS + storedWidth));
    const [noState, noOutput] = [storedWidth, scope.width - LEADING_COLUMNS - storedWidth].map((width) =>
      Array<Value>(width).fill(null),
    );
    const rows = Array.from(
      advance({ ...context, partition: scope.partition, state, arrived }, spec),
      ({ fate, stored = noState, output }) => [fate, output !== undefined, ...stored, ...(output ?? noOutput)],
    );
    yield Batch.ofRows(rows, scope.width);
  });
}

/** The rows that a step gives. */
export const givenRows = operator('stream.given', function* (scope, storedWidth: number) {
  for (const batch of scope.input()) {
    const isGiven = batch.column(1);
    const given = batch.pick(Int32Array.from(isGiven.keys()).filter((row) => isGiven[row]));
    yield new Batch(given.length, given.slots.slice(LEADING_COLUMNS + storedWidth), given.parents);
  }
});

export interface SavedPartition {
  files: StagedFile[];
  fates: Partial<Record<Fate, number>>;
  bytes: number;
}

/** An empty partition leaves no file. */
export const saveState = rowAction('stream.save', (rows, { task }, width: number, staging: string): SavedPartition => {
  const all = Batch.concat(rows, width);
  if (all.length === 0) return { files: [], fates: {}, bytes: 0 };
  const fates: SavedPartition['fates'] = {};
  for (const fate of all.column(0) as Fate[]) fates[fate] = (fates[fate] ?? 0) + 1;
  const bytes = encodeRows(all);
  const file = stageFile(task.host.files, staging, partName(task.partition), bytes);
  return { files: [file], fates, bytes: bytes.length };
});

export const readState = operator('stream.restore', function* ({ task, partition, tap }, folder: string) {
  const [{ files }, path] = [task.host, childOf(folder, partName(partition))];
  if (!files.stat(childOf(folder, STATE_MARKER)))
    throw runtimeError('CANNOT_LOAD_STATE_STORE', `The stream's state is no longer in ${folder}.`);
  tap.source = 'checkpoint';
  if (files.stat(path)) yield decodeRows(files.read(path));
});
