import { message } from '../../../engine/events/message.ts';
import { SparkError } from '../../../engine/spark-error.ts';
import { preview } from '../../../rdd/records/preview.ts';
import type { Instances } from '../../data/instances.ts';
import { binBlock, findColumns } from './bins.ts';
import { Grove } from './grow.ts';
import type { SplitRules } from './splits.ts';
import { sketchTree, type TreeNode } from './tree.ts';

export interface TreeOptions extends SplitRules {
  maxDepth: number;
  seed: number;
  /** The number of categories of each categorical feature. */
  categories: Map<number, number>;
  /** For the drawing. */
  featureNames?: (string | null)[];
  subsamplingRate?: number;
  featureSubsetStrategy?: string;
}

/** How many of `size` features each node tries. */
export function featuresTried(strategy: string, size: number): number {
  const named: Record<string, number> = { all: size, sqrt: Math.sqrt(size), log2: Math.log2(size), onethird: size / 3 };
  const count = named[strategy.toLowerCase()] ?? (/^\d+$/.test(strategy) ? Number(strategy) : Number(strategy) * size);
  if (count >= 0) return Math.max(1, Math.ceil(count));
  throw new SparkError(
    `featureSubsetStrategy cannot be ${preview(strategy)}. Use auto, all, sqrt, log2, onethird or a number.`,
  );
}

/** A single decision tree is a forest of one, which sees all rows and all features. */
export async function trainForest(
  data: Instances,
  options: TreeOptions & { numTrees?: number; bootstrap?: boolean },
): Promise<TreeNode[]> {
  const { call, blocks, size } = data;
  const {
    numTrees: trees = 1,
    subsamplingRate: rate = 1,
    featureSubsetStrategy = 'auto',
    bootstrap = trees > 1,
  } = options;
  const automatic = trees === 1 ? 'all' : options.classes ? 'sqrt' : 'onethird';
  const columnsTried = featuresTried(featureSubsetStrategy === 'auto' ? automatic : featureSubsetStrategy, size);
  const columns = await findColumns(data, options);
  const sampling = { trees, rate, withReplacement: bootstrap, seed: options.seed };
  const binned = call.step(blocks, 'binnedRows').map(binBlock(columns, sampling)).cache();
  const grove = new Grove(columns, { ...options, trees, columnsTried });
  const title = trees === 1 ? message('iterations.decisionTree') : message('iterations.randomForest', { trees });
  const endRound = call.iterate(title, message('iterations.impurity'));
  try {
    while (!grove.isGrown) {
      await grove.grow(call, binned);
      endRound(grove.impurity(), sketchTree(grove.trees()[0], options.featureNames));
    }
  } finally {
    binned.unpersist();
  }
  return grove.trees();
}
