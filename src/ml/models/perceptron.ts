import type { LibraryCall } from '../../rdd/library-call.ts';
import { softmax } from '../linalg/arrays.ts';
import { DenseVector } from '../linalg/vector.ts';
import { prepared } from '../pipeline/columns.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { atLeast, choice, float, int, ints, POSITIVE, vector } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { maxIter, sparkSeed, tol, UNWEIGHTED_PROBABILISTIC } from '../pipeline/shared-params.ts';
import { estimator, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { networkScorer, trainNetwork } from '../train/perceptron.ts';
import type { Classifier } from './predictions.ts';
import { classificationModel } from './predictors.ts';
import { ClassificationSummary } from './summaries.ts';

const PARAMS = {
  ...UNWEIGHTED_PROBABILISTIC,
  layers: ints('The size of each layer, from the features to the classes.', undefined, {
    wanted: 'two or more sizes above 0',
    test: (sizes) => sizes.length > 1 && sizes.every(POSITIVE.test),
  }),
  blockSize: int('How many rows are stacked. Each stack counts alike.', 128, atLeast(1)),
  solver: choice('How the weights are improved.', ['l-bfgs', 'gd']),
  stepSize: float('The learning rate of gd.', 0.03, POSITIVE),
  initialWeights: vector('The first weights, instead of drawn ones.'),
  maxIter: maxIter(100),
  tol: tol(1e-6),
  seed: sparkSeed,
};

/** A neural network, whose hidden layers let it separate classes that no line can. */
export class MultilayerPerceptronClassifier extends estimator(PARAMS)<MultilayerPerceptronClassificationModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<MultilayerPerceptronClassificationModel> {
    const options = { ...this.settings, layers: this.getLayers() };
    const { x, history } = await withInstances(call, dataset, columnsOf(this), (data) => trainNetwork(data, options));
    const model = this.bequeath(
      new MultilayerPerceptronClassificationModel({ layers: options.layers, weights: [...x] }),
    );
    return model.withSummary(new ClassificationSummary(model, dataset as DataFrame, history));
  }
}

export class MultilayerPerceptronClassificationModel extends classificationModel(PARAMS)<{
  layers: number[];
  weights: number[];
}> {
  get numFeatures(): number {
    return this.state.layers[0];
  }

  get numClasses(): number {
    return this.state.layers[this.state.layers.length - 1];
  }

  get weights(): DenseVector {
    return new DenseVector(this.state.weights);
  }

  summary(): ClassificationSummary {
    return this.trainingSummary as ClassificationSummary;
  }

  evaluate(dataset: DataFrame): ClassificationSummary {
    return new ClassificationSummary(this, dataset);
  }

  /** @internal */
  override get facts(): object {
    return { numLayers: this.state.layers.length, ...super.facts };
  }

  /** @internal */
  classifier(): Classifier {
    return { scores: prepared(() => networkScorer(this.state.layers, this.state.weights)), probabilities: softmax };
  }
}

registerClasses({ MultilayerPerceptronClassifier, MultilayerPerceptronClassificationModel });
