import type { LibraryCall } from '../../rdd/library-call.ts';
import { sigmoid } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector, SparseVector, type Vector } from '../linalg/vector.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { atLeast, choice, flag, float, int, POSITIVE, SHARE, text, type Settings } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { LINEAR, maxIter, PREDICTOR, PROBABILISTIC, regParam, sparkSeed, tol } from '../pipeline/shared-params.ts';
import { estimator, type Dataset, type Loadable, type Model } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { scoreOf, trainMachine, type Machine } from '../train/factorization.ts';
import { checkBinary } from '../train/linear-classifiers.ts';
import { bothWays, type Classifier } from './predictions.ts';
import { classificationModel, regressionModel } from './predictors.ts';
import { ClassificationSummary } from './summaries.ts';

const MACHINE = {
  weightCol: text('As on Spark, training does not use it.'),
  factorSize: int('The number of factors of each feature.', 8, atLeast(1)),
  fitIntercept: LINEAR.fitIntercept,
  fitLinear: flag('Whether each feature has a weight of its own.', true),
  initStd: float('The standard deviation of the first factors.', 0.01, POSITIVE),
  miniBatchFraction: float('The share of the rows in each step.', 1, SHARE),
  solver: choice('How the weights are improved.', ['adamW', 'gd']),
  stepSize: float('The learning rate.', 1, POSITIVE),
  regParam: regParam(0),
  maxIter: maxIter(100),
  tol: tol(1e-6),
  seed: sparkSeed,
};

type Learnt = Machine & { weights: number[] };

function learn(stage: Params & { settings: Settings<typeof MACHINE> }, call: LibraryCall, dataset: Dataset) {
  const options = { ...stage.settings, isClassifier: stage.hasParam('probabilityCol') };
  return withInstances(call, dataset, { ...columnsOf(stage), weight: undefined }, async (data) => {
    if (options.isClassifier) checkBinary(data, await data.classWeights());
    const { x, history } = await trainMachine(data, options);
    return { state: { size: data.size, factorSize: options.factorSize, weights: [...x] }, history };
  });
}

function score(machine: Machine, features: Vector): number {
  const { values } = features;
  const indices = features instanceof SparseVector ? features.indices : null;
  return scoreOf(machine, { indices, values }, 0, values.length);
}

interface MachineFacts {
  readonly numFeatures: number;
  readonly intercept: number;
  readonly linear: DenseVector;
  /** A row for each feature. */
  readonly factors: DenseMatrix;
}

type ModelClass<Instance> = Loadable & (abstract new (state: Learnt) => Instance);

/** Adds what a classifier and a regressor both tell of themselves. */
function withFactors<Base extends Model<Learnt>>(base: ModelClass<Base>): ModelClass<Base & MachineFacts> {
  abstract class MachineModel extends (base as ModelClass<Model<Learnt>>) implements MachineFacts {
    readonly numFeatures = this.state.size;
    readonly intercept = Number(this.state.weights.at(-1));

    get linear(): DenseVector {
      return new DenseVector(this.state.weights.slice(-1 - this.numFeatures, -1));
    }

    get factors(): DenseMatrix {
      const { size, factorSize, weights } = this.state;
      return DenseMatrix.of(size, factorSize, (feature, f) => weights[feature * factorSize + f]).byRow();
    }

    override get facts(): object {
      const shown = ['factorSize', 'fitLinear', 'fitIntercept'].map((name) => [name, this.settingOf(name)]);
      return { ...super.facts, ...Object.fromEntries(shown) };
    }
  }
  return MachineModel as never;
}

const CLASSIFYING = { ...PROBABILISTIC, ...MACHINE };

/** A factorization machine for two classes: it learns how pairs of features act together, even in sparse data. */
export class FMClassifier extends estimator(CLASSIFYING)<FMClassificationModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<FMClassificationModel> {
    const { state, history } = await learn(this, call, dataset);
    const model = this.bequeath(new FMClassificationModel(state));
    return model.withSummary(new ClassificationSummary(model, dataset as DataFrame, history));
  }
}

export class FMClassificationModel extends withFactors(classificationModel(CLASSIFYING)<Learnt>) {
  readonly numClasses = 2;

  summary(): ClassificationSummary {
    return this.trainingSummary as ClassificationSummary;
  }

  evaluate(dataset: DataFrame): ClassificationSummary {
    return new ClassificationSummary(this, dataset);
  }

  /** @internal */
  classifier(): Classifier {
    return {
      scores: (features) => bothWays(score(this.state, features)),
      probabilities: ([against]) => [sigmoid(against), 1 - sigmoid(against)],
    };
  }
}

const REGRESSING = { ...PREDICTOR, ...MACHINE };

/** A factorization machine that predicts a number. */
export class FMRegressor extends estimator(REGRESSING)<FMRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<FMRegressionModel> {
    return this.bequeath(new FMRegressionModel((await learn(this, call, dataset)).state));
  }
}

export class FMRegressionModel extends withFactors(regressionModel(REGRESSING)<Learnt>) {
  /** @internal */
  estimate(features: Vector): number {
    return score(this.state, features);
  }
}

registerClasses({ FMClassifier, FMClassificationModel, FMRegressor, FMRegressionModel });
