// Column statistics straight from a dataset. A stage that reads its rows only once has no use for a cache of them.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { sizeMismatch, type Block } from '../data/block.ts';
import { hasRows } from '../data/instances.ts';
import { pass, runPass } from '../data/tasks.ts';
import type { Dataset } from '../pipeline/stages.ts';
import { blocksOf, type TrainingColumns } from '../pipeline/training-data.ts';
import { mergeMoments, momentsOf, type Moments } from './moments.ts';

const summariseBlock = pass(
  'summariseRows',
  (block: Block, where: string) => ({ where, moments: momentsOf(block) }),
  ({ where, moments: a }, { moments: b }) => {
    if (a.mean.length !== b.mean.length) throw sizeMismatch(a.mean.length - 1, b.mean.length - 1, where);
    return { where, moments: mergeMoments(a, b) };
  },
);

export async function momentsIn(call: LibraryCall, dataset: Dataset, columns: TrainingColumns): Promise<Moments> {
  const { blocks, parts } = blocksOf(call, dataset, { ...columns, inPieces: true });
  const found = await runPass(call, blocks.filter(hasRows), summariseBlock, parts.features);
  if (!found) throw new SparkError(errors.noRows(call.operation, parts.features));
  return found.moments;
}
