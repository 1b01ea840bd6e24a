// Gradient boosting: each tree is fitted to what the trees before it got wrong.
import { message } from '../../../engine/events/message.ts';
import { shippable } from '../../../engine/serialization/index.ts';
import type { RDD } from '../../../rdd/rdd.ts';
import type { Instances } from '../../data/instances.ts';
import { pass, runPass } from '../../data/tasks.ts';
import { binBlock, drawCopies, findColumns, type BinnedBlock, type Sampling } from './bins.ts';
import { featuresTried, type TreeOptions } from './forest.ts';
import { Grove } from './grow.ts';
import { follow, type Route } from './histograms.ts';
import { sketchTree, type TreeNode } from './tree.ts';

/** For the logistic loss, labels are -1 and 1. `pull` is the negative gradient. */
export const LOSSES = {
  logistic: {
    loss: (score: number, label: number) => 2 * Math.log1p(Math.exp(-2 * label * score)),
    pull: (score: number, label: number) => (4 * label) / (1 + Math.exp(2 * label * score)),
  },
  squared: {
    loss: (score: number, label: number) => (label - score) ** 2,
    pull: (score: number, label: number) => 2 * (label - score),
  },
  absolute: {
    loss: (score: number, label: number) => Math.abs(label - score),
    pull: (score: number, label: number) => (label < score ? -1 : 1),
  },
};
export type BoostingLoss = keyof typeof LOSSES;

interface BoostedBlock extends BinnedBlock {
  labels: Float64Array;
  scores: Float64Array;
}

const startBoosting = shippable('ml.startBoosting', (isClassifier: boolean) => (block: BinnedBlock): BoostedBlock => {
  const labels = isClassifier ? block.targets.map((label) => 2 * label - 1) : block.targets;
  return { ...block, targets: labels, labels, scores: new Float64Array(block.rows) };
});

const addTree = shippable(
  'ml.addTree',
  (tree: Route, weight: number, loss: BoostingLoss, sampling: Sampling) =>
    (block: BoostedBlock): BoostedBlock => {
      const { rows, bins, labels } = block;
      const [scores, targets, { pull }] = [new Float64Array(rows), new Float64Array(rows), LOSSES[loss]];
      for (let row = 0, start = 0; row < rows; row++, start += bins.length / rows) {
        scores[row] = block.scores[row] + weight * follow(tree, bins, start);
        targets[row] = pull(scores[row], labels[row]);
      }
      return { ...block, scores, targets, copies: drawCopies(rows, sampling) };
    },
);

const totalLoss = pass(
  'loss',
  ({ rows, scores, labels, weights }: BoostedBlock, name: BoostingLoss) => {
    const { loss } = LOSSES[name];
    let total = 0;
    for (let row = 0; row < rows; row++) total += weights[row] * loss(scores[row], labels[row]);
    return total;
  },
  (a, b) => a + b,
);

export async function trainBoosted(
  data: Instances,
  options: TreeOptions & { maxIter: number; stepSize: number; lossType: BoostingLoss },
): Promise<{ trees: TreeNode[]; treeWeights: number[] }> {
  const { call, size } = data;
  const { lossType, seed, subsamplingRate: rate = 1, featureSubsetStrategy: strategy = 'all' } = options;
  const columnsTried = featuresTried(strategy === 'auto' ? 'all' : strategy, size);
  const sampling = (round: number): Sampling => ({ trees: 1, rate, withReplacement: false, seed: seed + round });
  const columns = await findColumns(data, options);
  const binned = data.blocks.map(binBlock(columns, sampling(0)));
  let blocks: RDD<BoostedBlock> = call
    .step(binned, 'binnedRows')
    .map(startBoosting(options.classes > 0))
    .cache();
  const [trees, treeWeights]: [TreeNode[], number[]] = [[], []];
  const endRound = call.iterate(message('iterations.boostedTrees'), message('iterations.loss'));
  for (let round = 0; round < options.maxIter; round++) {
    const rules = { ...options, classes: 0, impurity: 'variance' as const, trees: 1, columnsTried, seed: seed + round };
    const grove = new Grove(columns, rules);
    while (!grove.isGrown) await grove.grow(call, blocks);
    trees.push(grove.trees()[0]);
    treeWeights.push(round === 0 ? 1 : options.stepSize);
    const previous = blocks;
    const update = addTree(grove.predictor(), treeWeights[round], lossType, sampling(round + 1));
    blocks = call.step(previous, 'residuals').map(update).cache();
    const loss = (await runPass(call, blocks, totalLoss, lossType)) as number;
    previous.unpersist();
    endRound(loss / data.weight, sketchTree(trees[round], options.featureNames));
  }
  blocks.unpersist();
  return { trees, treeWeights };
}
