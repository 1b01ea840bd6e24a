import type { LibraryCall } from '../../rdd/library-call.ts';
import { softmax } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector } from '../linalg/vector.ts';
import { prepared } from '../pipeline/columns.ts';
import { atLeast, choice, float } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { PROBABILISTIC } from '../pipeline/shared-params.ts';
import { estimator, type Dataset } from '../pipeline/stages.ts';
import { columnsOf } from '../pipeline/training-data.ts';
import { readOnce } from '../stat/one-pass.ts';
import { bayesScorer, fitNaiveBayes, sumByClass, type BayesFit } from '../train/naive-bayes.ts';
import type { Classifier } from './predictions.ts';
import { classificationModel } from './predictors.ts';

const PARAMS = {
  ...PROBABILISTIC,
  smoothing: float('Added to every count.', 1, atLeast(0)),
  modelType: choice('How the features are taken to be distributed.', [
    'multinomial',
    'bernoulli',
    'gaussian',
    'complement',
  ]),
};

/** Takes the features to be independent within each class, so one pass of counting trains it. */
export class NaiveBayes extends estimator(PARAMS)<NaiveBayesModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<NaiveBayesModel> {
    const { modelType: kind, smoothing } = this.settings;
    const { result } = await readOnce(call, dataset, columnsOf(this), sumByClass, (parts) => ({
      kind,
      where: parts.features,
    }));
    return this.bequeath(new NaiveBayesModel(fitNaiveBayes(result, kind, smoothing)));
  }
}

/** As in Spark, it predicts a label's position among those that it was trained on. */
export class NaiveBayesModel extends classificationModel(PARAMS)<BayesFit> {
  get numFeatures(): number {
    return this.state.theta[0].length;
  }

  get numClasses(): number {
    return this.state.pi.length;
  }

  /** The labels, in the order of the classes. */
  get labels(): number[] {
    return this.state.labels;
  }

  /** The logarithm of each class's prior. */
  get pi(): DenseVector {
    return new DenseVector(this.state.pi);
  }

  /** For each class, its features' log likelihoods, or their means if Gaussian. */
  get theta(): DenseMatrix {
    return DenseMatrix.ofRows(this.state.theta).byRow();
  }

  /** For each class, its features' variances, if Gaussian. */
  get sigma(): DenseMatrix {
    return DenseMatrix.ofRows(this.state.sigma).byRow();
  }

  /** @internal */
  override get facts(): object {
    return { modelType: this.getModelType(), ...super.facts };
  }

  /** @internal */
  classifier(): Classifier {
    return { scores: prepared(() => bayesScorer(this.state, 'the features')), probabilities: softmax };
  }
}

registerClasses({ NaiveBayes, NaiveBayesModel });
