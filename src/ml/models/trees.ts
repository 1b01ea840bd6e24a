import type { LibraryCall } from '../../rdd/library-call.ts';
import type { Instances } from '../data/instances.ts';
import { zeros } from '../linalg/arrays.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { checkValue, choice, text } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { PROBABILISTIC } from '../pipeline/shared-params.ts';
import { asCall, estimator, type Dataset } from '../pipeline/stages.ts';
import { checkBinary } from '../train/linear-classifiers.ts';
import { trainBoosted } from '../train/trees/boosting.ts';
import { trainForest, type TreeOptions } from '../train/trees/forest.ts';
import { lossByTree, validated } from './boosted-loss.ts';
import { ClassificationSummary } from './summaries.ts';
import { treeClassifier, treeRegressor, type Trees } from './tree-models.ts';
import { BOOSTING, CLASSIFYING, FOREST, REGRESSING, trainTrees } from './tree-params.ts';

const growForest = async (data: Instances, options: TreeOptions) => ({ trees: await trainForest(data, options) });

const eachAlone = ({ trees, size, classes }: Trees): Trees[] => trees.map((tree) => ({ trees: [tree], size, classes }));

/** Splits the rows again and again by the test that best separates the classes. Each level is one job. */
export class DecisionTreeClassifier extends estimator(CLASSIFYING)<DecisionTreeClassificationModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<DecisionTreeClassificationModel> {
    return this.bequeath(new DecisionTreeClassificationModel(await trainTrees(this, call, dataset, growForest)));
  }
}

export class DecisionTreeClassificationModel extends treeClassifier(CLASSIFYING) {}

const REGRESSING_TREE = {
  ...REGRESSING,
  varianceCol: text("The column of the variance of the labels in each row's leaf."),
};

/** A decision tree whose leaves predict the mean label of their rows. */
export class DecisionTreeRegressor extends estimator(REGRESSING_TREE)<DecisionTreeRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<DecisionTreeRegressionModel> {
    return this.bequeath(new DecisionTreeRegressionModel(await trainTrees(this, call, dataset, growForest)));
  }
}

export class DecisionTreeRegressionModel extends treeRegressor(REGRESSING_TREE) {}

const CLASSIFYING_FOREST = { ...CLASSIFYING, ...FOREST };

/** Many trees, each grown on a sample of the rows and features, that vote. */
export class RandomForestClassifier extends estimator(CLASSIFYING_FOREST)<RandomForestClassificationModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<RandomForestClassificationModel> {
    const model = this.bequeath(new RandomForestClassificationModel(await trainTrees(this, call, dataset, growForest)));
    return model.withSummary(new ClassificationSummary(model, dataset as DataFrame, [0]));
  }
}

export class RandomForestClassificationModel extends treeClassifier(CLASSIFYING_FOREST) {
  get trees(): DecisionTreeClassificationModel[] {
    return eachAlone(this.state).map((tree) => new DecisionTreeClassificationModel(tree));
  }

  get summary(): ClassificationSummary {
    return this.trainingSummary as ClassificationSummary;
  }

  evaluate(dataset: DataFrame): ClassificationSummary {
    return new ClassificationSummary(this, dataset);
  }
}

const regressionTrees = (state: Trees): DecisionTreeRegressionModel[] =>
  eachAlone({ ...state, classes: 0 }).map((tree) => new DecisionTreeRegressionModel(tree));

const REGRESSING_FOREST = { ...REGRESSING, ...FOREST };

/** Many trees, each grown on a sample of the rows and features, whose predictions are averaged. */
export class RandomForestRegressor extends estimator(REGRESSING_FOREST)<RandomForestRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<RandomForestRegressionModel> {
    return this.bequeath(new RandomForestRegressionModel(await trainTrees(this, call, dataset, growForest)));
  }
}

export class RandomForestRegressionModel extends treeRegressor(REGRESSING_FOREST) {
  get trees(): DecisionTreeRegressionModel[] {
    return regressionTrees(this.state);
  }
}

const BOOSTED_CLASSES = { ...PROBABILISTIC, ...BOOSTING, lossType: choice('What to minimise.', ['logistic']) };

/** Gradient-boosted trees for two classes: each tree corrects those before it. */
export class GBTClassifier extends estimator(BOOSTED_CLASSES)<GBTClassificationModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<GBTClassificationModel> {
    const learnt = await validated(this, call, dataset, (rows) =>
      trainTrees(this, call, rows, (data, options: this['settings'] & TreeOptions) => {
        checkBinary(data, zeros(options.classes));
        return trainBoosted(data, options);
      }),
    );
    return this.bequeath(new GBTClassificationModel({ ...learnt, classes: 2 }));
  }
}

export class GBTClassificationModel extends treeClassifier(BOOSTED_CLASSES) {
  /** The loss with the first tree, the first two, and so on. */
  evaluateEachIteration(dataset: Dataset): Promise<number[]> {
    return asCall(dataset, 'evaluateEachIteration', (call) => lossByTree(this, call, dataset, this.state, 'logistic'));
  }

  get trees(): DecisionTreeRegressionModel[] {
    return regressionTrees(this.state);
  }
}

const BOOSTED_NUMBERS = { ...BOOSTING, lossType: choice('What to minimise.', ['squared', 'absolute']) };

/** Gradient-boosted trees: each is fitted to the errors of those before it. */
export class GBTRegressor extends estimator(BOOSTED_NUMBERS)<GBTRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<GBTRegressionModel> {
    return this.bequeath(
      new GBTRegressionModel(
        await validated(this, call, dataset, (rows) => trainTrees(this, call, rows, trainBoosted)),
      ),
    );
  }
}

export class GBTRegressionModel extends treeRegressor(BOOSTED_NUMBERS) {
  /** The loss with the first tree, the first two, and so on. */
  evaluateEachIteration(dataset: Dataset, loss: 'squared' | 'absolute'): Promise<number[]> {
    checkValue(this.kind, 'loss', BOOSTED_NUMBERS.lossType, loss);
    return asCall(dataset, 'evaluateEachIteration', (call) => lossByTree(this, call, dataset, this.state, loss));
  }

  get trees(): DecisionTreeRegressionModel[] {
    return regressionTrees(this.state);
  }
}

registerClasses({
  DecisionTreeClassifier,
  DecisionTreeClassificationModel,
  DecisionTreeRegressor,
  DecisionTreeRegressionModel,
  RandomForestClassifier,
  RandomForestClassificationModel,
  RandomForestRegressor,
  RandomForestRegressionModel,
  GBTClassifier,
  GBTClassificationModel,
  GBTRegressor,
  GBTRegressionModel,
});
