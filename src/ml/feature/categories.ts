// What the stages that deal in categories share.
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { Chunk } from '../data/chunk.ts';
import { pass, runPass } from '../data/tasks.ts';
import { mergeTallies, tabulate, tally } from '../linalg/arrays.ts';
import { columnName, columnPairs, type Form } from '../pipeline/columns.ts';
import type { Params } from '../pipeline/params.ts';
import type { Dataset } from '../pipeline/stages.ts';
import { chunksIn } from '../pipeline/training-data.ts';

const tallyColumns = shippable('ml.tallyColumns', (width: number) => (chunks: Iterable<Chunk>) => {
  const counts = tabulate(width, () => new Map<unknown, number>());
  for (const { columns } of chunks) {
    columns.forEach((column, at) => {
      for (let row = 0; row < column.length; row++) if (column[row] !== null) tally(counts[at], column[row]);
    });
  }
  return [counts];
});

const mergeColumns = pass(
  'countValues',
  (counts: Map<unknown, number>[]) => counts,
  (a, b) => a.map((counts, at) => mergeTallies(counts, b[at])),
);

/** For each column, how often each value occurs. NULL is not counted. */
export async function countColumns<Value>(
  call: LibraryCall,
  dataset: Dataset,
  stage: { kind: string },
  names: string[],
  form: Form,
): Promise<Map<Value, number>[]> {
  const tallies = chunksIn(call, dataset, stage, names, form).mapPartitions(tallyColumns(names.length));
  const counts = await runPass(call, tallies, mergeColumns, null);
  return (counts ?? names.map(() => new Map())) as Map<Value, number>[];
}

/** The same, for a stage's input columns. */
export function countValues<Value>(
  call: LibraryCall,
  dataset: Dataset,
  stage: Params,
  form: Form,
): Promise<Map<Value, number>[]> {
  return countColumns(
    call,
    dataset,
    stage,
    columnPairs(stage).map(([name]) => name),
    form,
  );
}

/** Follows the stage's `handleInvalid`: gives `kept`, or null to skip the row, or throws. */
export function invalidValue<Kept>(stage: Params, what: string, column: string, kept: Kept): Kept | null {
  const rule = stage.getOrDefault('handleInvalid');
  if (rule !== 'error') return rule === 'keep' ? kept : null;
  throw new SparkError(errors.invalidValue(stage.kind, columnName(column), what));
}
