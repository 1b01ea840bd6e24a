import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { sigmoid, softmax } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { atLeast, between, choice, float, floats, forRdds, int } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { elasticNetParam, LINEAR, PROBABILISTIC } from '../pipeline/shared-params.ts';
import { estimator, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { trainLogistic } from '../train/linear-classifiers.ts';
import type { LinearFit } from '../train/standardised.ts';
import { bothWays, type Classifier } from './predictions.ts';
import { classificationModel } from './predictors.ts';
import { ClassificationSummary } from './summaries.ts';

const PARAMS = {
  ...PROBABILISTIC,
  ...LINEAR,
  elasticNetParam,
  threshold: float('With two classes, the probability above which 1 is predicted.', 0.5, between(0, 1)),
  family: choice('Whether one row of weights separates two classes, or each class has its own.', [
    'auto',
    'binomial',
    'multinomial',
  ]),
};

/** Predicts the probability of each class from a weighted sum of the features. It is trained by L-BFGS. */
export class LogisticRegression extends estimator({
  ...PARAMS,
  statedClasses: forRdds(int('The number of classes, instead of as many as the labels show.', undefined, atLeast(2))),
  initialWeights: forRdds(floats('The first weights, instead of zeros.')),
  corrections: forRdds(int('How many of the last steps shape the next.', 10, atLeast(1))),
})<LogisticRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<LogisticRegressionModel> {
    const fit = await withInstances(call, dataset, columnsOf(this), (data) => trainLogistic(data, this.settings));
    const model = this.bequeath(new LogisticRegressionModel(fit));
    return model.withSummary(new ClassificationSummary(model, dataset as DataFrame, fit.history));
  }
}

export class LogisticRegressionModel extends classificationModel(PARAMS)<LinearFit> {
  get numFeatures(): number {
    return this.state.weights[0].length;
  }

  get numClasses(): number {
    return Math.max(2, this.state.weights.length);
  }

  get coefficients(): Vector {
    return new DenseVector(this.binomial('coefficientMatrix').weights[0]).compressed();
  }

  get intercept(): number {
    return this.binomial('interceptVector').intercepts[0];
  }

  /** A row for each class, or a single row if binomial. */
  get coefficientMatrix(): DenseMatrix {
    return DenseMatrix.ofRows(this.state.weights).byRow();
  }

  get interceptVector(): Vector {
    return new DenseVector(this.state.intercepts).compressed();
  }

  get summary(): ClassificationSummary {
    return this.trainingSummary as ClassificationSummary;
  }

  evaluate(dataset: DataFrame): ClassificationSummary {
    return new ClassificationSummary(this, dataset);
  }

  /** @internal */
  classifier(): Classifier {
    const { weights, intercepts } = this.state;
    const margins = (features: Vector) => weights.map((row, k) => features.dotArray(row) + intercepts[k]);
    if (weights.length > 1) return { scores: margins, probabilities: softmax };
    const threshold = this.getThreshold();
    return {
      scores: (features) => bothWays(margins(features)[0]),
      probabilities: ([against]) => [sigmoid(against), 1 - sigmoid(against)],
      choose: ([, margin]) => Number(margin > Math.log(threshold / (1 - threshold))),
    };
  }

  private binomial(instead: string): LinearFit {
    if (this.state.weights.length === 1) return this.state;
    throw new SparkError(errors.multinomial(instead));
  }
}

registerClasses({ LogisticRegression, LogisticRegressionModel });
