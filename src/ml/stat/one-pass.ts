// A pass straight over a dataset. A stage that reads its rows only once has no use for a cache of them.
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { sizeMismatch, spend, type Block, type Parts } from '../data/block.ts';
import { hasRows } from '../data/instances.ts';
import { pass, runPass, type Pass } from '../data/tasks.ts';
import type { Dataset } from '../pipeline/stages.ts';
import { blocksOf, type TrainingColumns } from '../pipeline/training-data.ts';
import { mergeMoments, momentsOf, type Moments } from './moments.ts';

interface Measured<Result> {
  rows: number;
  size: number;
  result: Result;
}

/** The same pass, which also counts the rows and sees that their vectors have one size. */
const measuring = shippable(
  'ml.measuring',
  <State, Result>(work: Pass<Block, State, Result>, where: string): Pass<Block, State, Measured<Result>> => ({
    name: work.name,
    run(block, state) {
      const result = work.run(block, state);
      spend(block);
      return { rows: block.rows, size: block.size, result };
    },
    merge(a, b) {
      if (a.size !== b.size) throw sizeMismatch(a.size, b.size, where);
      return { rows: a.rows + b.rows, size: a.size, result: work.merge(a.result, b.result) };
    },
  }),
);

/** The pass is run on many small blocks, so its merge must be cheap, and it must keep nothing of them. There is at least one row. */
export async function readOnce<State, Result>(
  call: LibraryCall,
  dataset: Dataset,
  columns: TrainingColumns,
  work: Pass<Block, State, Result>,
  stateFor: (parts: Parts) => State,
): Promise<Measured<Result>> {
  const { blocks, parts } = blocksOf(call, dataset, { ...columns, inPieces: true });
  const found = await runPass(call, blocks.filter(hasRows), measuring(work, parts.features), stateFor(parts));
  if (!found) throw new SparkError(errors.noRows(call.operation, parts.features));
  return found;
}

const summariseRows = pass('summariseRows', momentsOf, mergeMoments);

export const momentsIn = async (call: LibraryCall, dataset: Dataset, columns: TrainingColumns): Promise<Moments> =>
  (await readOnce(call, dataset, columns, summariseRows, () => null)).result;
