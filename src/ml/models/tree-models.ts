// What single trees, forests and boosted trees have in common, as classifiers and as regressors.
import { DOUBLE } from '../../sql/types/data-type.ts';
import { addTo, normalised, sigmoid, sum, zeros } from '../linalg/arrays.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { DenseVector, type SparseVector, type Vector } from '../linalg/vector.ts';
import { prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import type { Specs } from '../pipeline/param-spec.ts';
import { withParams, type Accessors } from '../pipeline/params.ts';
import type { Loadable, Model } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import {
  depthOf,
  describeTree,
  importancesOf,
  leafFor,
  leavesOf,
  nodeCount,
  type TreeNode,
} from '../train/trees/tree.ts';
import { bothWays, checkFeatures, fromFeatures, type Classifier, type Features } from './predictions.ts';
import { ClassificationModel, RegressionModel } from './predictors.ts';

export interface Trees {
  trees: TreeNode[];
  /** Only boosted trees have them. Their predictions are added up, where a forest's are averaged. */
  treeWeights?: number[];
  size: number;
  /** 0 for regression. */
  classes: number;
}

export interface TreeFacts {
  readonly numFeatures: number;
  /** The depth of the deepest tree. */
  readonly depth: number;
  /** The number of nodes in all the trees, as is `totalNumNodes`. */
  readonly numNodes: number;
  readonly totalNumNodes: number;
  readonly treeWeights: number[];
  /** Each feature's share of the impurity that the splits removed. */
  readonly featureImportances: SparseVector;
  /** Every test and leaf, as text. */
  readonly toDebugString: string;
  /** The number of the leaf that the features lead to; of an ensemble, one for each tree. */
  readonly predictLeaf: (features: Features) => number | DenseVector;
}

const FACTS: { [Name in keyof TreeFacts]: (model: Model<Trees> & TreeFacts) => TreeFacts[Name] } = {
  numFeatures: ({ state }) => state.size,
  depth: ({ state }) => Math.max(...state.trees.map(depthOf)),
  numNodes: ({ state }) => sum(state.trees.map(nodeCount)),
  totalNumNodes: ({ numNodes }) => numNodes,
  treeWeights: ({ state }) => state.treeWeights ?? state.trees.map(() => 1),
  featureImportances: ({ state }) =>
    new DenseVector(importancesOf(state.trees, state.size, !state.treeWeights)).toSparse(),
  predictLeaf: (model) => (features) => leafFinder(model)(checkFeatures(model, features)),
  toDebugString(model) {
    const titled = (tree: TreeNode, at: number): string =>
      `  Tree ${at} (weight ${formatDouble(model.treeWeights[at])}):\n${describeTree(tree, 4)}`;
    return `${model}\n${isSingle(model) ? describeTree(model.state.trees[0], 2) : model.state.trees.map(titled).join('')}`;
  },
};

const isSingle = ({ kind }: Model<Trees>): boolean => kind.startsWith('DecisionTree');

function leafFinder(model: Model<Trees>): (features: Vector) => number | DenseVector {
  const { trees } = model.state;
  const numbers = new Map(trees.flatMap((tree) => leavesOf(tree).map((leaf, at) => [leaf, at] as const)));
  return (features) => {
    const found = trees.map((tree) => Number(numbers.get(leafFor(tree, features))));
    return isSingle(model) ? found[0] : new DenseVector(found);
  };
}

function leafColumn(model: Model<Trees> & { numFeatures: number }, schema: Schema): NewColumn[] {
  const dataType = isSingle(model) ? DOUBLE : VECTOR;
  return fromFeatures(
    model,
    schema,
    'leafCol',
    { dataType },
    prepared(() => leafFinder(model)),
  );
}

function headline(model: Model<Trees>): string {
  const { trees, size, classes } = model.state;
  const shape = isSingle(model)
    ? `depth=${depthOf(trees[0])}, numNodes=${nodeCount(trees[0])}`
    : `numTrees=${trees.length}`;
  return `${model.kind}: uid=${model.uid}, ${shape}, ${classes ? `numClasses=${classes}, ` : ''}numFeatures=${size}`;
}

function estimateOf({ trees, treeWeights }: Trees, features: Vector): number {
  const total = trees.reduce((own, tree, at) => own + (treeWeights?.[at] ?? 1) * leafFor(tree, features).prediction, 0);
  return treeWeights ? total : total / trees.length;
}

abstract class TreeRegressionModel extends RegressionModel<Trees> {
  override toString(): string {
    return headline(this);
  }

  estimate(features: Vector): number {
    return estimateOf(this.state, features);
  }

  override columns(schema: Schema): NewColumn[] {
    const varianceOf = (features: Vector): number | null => leafFor(this.state.trees[0], features).variance ?? null;
    const variances = isSingle(this) ? fromFeatures(this, schema, 'varianceCol', { dataType: DOUBLE }, varianceOf) : [];
    return [...super.columns(schema), ...variances, ...leafColumn(this, schema)];
  }
}

abstract class TreeClassificationModel extends ClassificationModel<Trees> {
  get numClasses(): number {
    return this.state.classes;
  }

  override toString(): string {
    return headline(this);
  }

  override columns(schema: Schema): NewColumn[] {
    return [...super.columns(schema), ...leafColumn(this, schema)];
  }

  /** A single tree scores by its leaf's rows, and a forest by the sum of its leaves' shares. */
  classifier(): Classifier {
    const { state } = this;
    if (state.treeWeights) {
      const probabilities = ([against]: readonly number[]) => [sigmoid(2 * against), 1 - sigmoid(2 * against)];
      return { scores: (features) => bothWays(estimateOf(state, features)), probabilities };
    }
    const isAlone = isSingle(this);
    const vote = (votes: number[], { classes, weight }: TreeNode) =>
      addTo(votes, classes, isAlone ? 1 : 1 / (weight || 1));
    return {
      scores: (features) =>
        state.trees.reduce((votes, tree) => vote(votes, leafFor(tree, features)), zeros(state.classes)),
      probabilities: normalised,
    };
  }
}

for (const { prototype } of [TreeRegressionModel, TreeClassificationModel]) {
  for (const [name, read] of Object.entries(FACTS)) {
    Object.defineProperty(prototype, name, {
      get() {
        return read(this);
      },
    });
  }
}

export const treeRegressor = <S extends Specs>(
  specs: S,
): Loadable &
  (new (state: Trees) => Model<Trees> & Pick<RegressionModel<Trees>, 'predict'> & TreeFacts & Accessors<S>) =>
  withParams(TreeRegressionModel, specs);

type Classifying = Pick<ClassificationModel<Trees>, 'predict' | 'predictRaw' | 'predictProbability' | 'numClasses'>;

export const treeClassifier = <S extends Specs>(
  specs: S,
): Loadable & (new (state: Trees) => Model<Trees> & Classifying & TreeFacts & Accessors<S>) =>
  withParams(TreeClassificationModel, specs);
