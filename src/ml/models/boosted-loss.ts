// How boosted trees do on other rows after each tree, and so how many trees are worth keeping.
import { atSite } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { denseRow, type Block } from '../data/block.ts';
import { pass } from '../data/tasks.ts';
import { addTo } from '../linalg/arrays.ts';
import { DenseVector } from '../linalg/vector.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import type { Params } from '../pipeline/params.ts';
import type { Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { LOSSES, type BoostingLoss } from '../train/trees/boosting.ts';
import { leafFor } from '../train/trees/tree.ts';
import type { Trees } from './tree-models.ts';

const sumLosses = pass(
  'lossByTree',
  (block: Block, { trees, treeWeights = [], loss }: Trees & { loss: BoostingLoss }) => {
    const sums = new Float64Array(trees.length);
    block.labels.forEach((given, row) => {
      const [features, label] = [
        new DenseVector([...denseRow(block, row)]),
        loss === 'logistic' ? 2 * given - 1 : given,
      ];
      let score = 0;
      trees.forEach((tree, at) => {
        score += treeWeights[at] * leafFor(tree, features).prediction;
        sums[at] += block.weights[row] * LOSSES[loss].loss(score, label);
      });
    });
    return sums;
  },
  addTo,
);

export function lossByTree(
  stage: Params,
  call: LibraryCall,
  dataset: Dataset,
  trees: Trees,
  loss: BoostingLoss,
): Promise<number[]> {
  return withInstances(call, dataset, columnsOf(stage), async (data) =>
    Array.from(await data.run(sumLosses, { ...trees, loss }), (total) => total / data.weight),
  );
}

/** Trains on the rows that are not for validation, and keeps the trees up to the first that hardly helps on the others. */
export async function validated(
  stage: Params,
  call: LibraryCall,
  dataset: Dataset,
  train: (rows: Dataset) => Promise<Trees>,
): Promise<Trees> {
  const indicator = stage.settingOf('validationIndicatorCol') as string | undefined;
  if (!indicator) return train(dataset);
  const frame = dataset as DataFrame;
  const [training, heldOut] = atSite(call.site, () =>
    [frame.col(indicator).not(), frame.col(indicator)].map((each) => frame.filter(each)),
  );
  const learnt = await train(training);
  const losses = await lossByTree(stage, call, heldOut, learnt, stage.getOrDefault('lossType'));
  const tolerance = stage.getOrDefault<number>('validationTol');
  const idle = losses.findIndex((loss, at) => losses[at - 1] - loss < tolerance * Math.max(loss, 0.01));
  return idle < 0
    ? learnt
    : { ...learnt, trees: learnt.trees.slice(0, idle), treeWeights: learnt.treeWeights?.slice(0, idle) };
}
