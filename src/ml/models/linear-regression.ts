import type { LibraryCall } from '../../rdd/library-call.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { choice } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { elasticNetParam, LINEAR, PREDICTOR } from '../pipeline/shared-params.ts';
import { estimator, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { trainLeastSquares } from '../train/least-squares.ts';
import type { LinearFit } from '../train/standardised.ts';
import { regressionModel } from './predictors.ts';
import { RegressionSummary } from './summaries.ts';

const PARAMS = {
  ...PREDICTOR,
  ...LINEAR,
  elasticNetParam,
  solver: choice('Whether to solve the normal equations or to iterate.', ['auto', 'normal', 'l-bfgs']),
  loss: choice('What to minimise.', ['squaredError']),
};

/** Least squares, with ridge, lasso or elastic net penalties. */
export class LinearRegression extends estimator(PARAMS)<LinearRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<LinearRegressionModel> {
    const { variances, ...fit } = await withInstances(call, dataset, columnsOf(this), (data) =>
      trainLeastSquares(data, this.settings),
    );
    const model = this.bequeath(new LinearRegressionModel(fit));
    return model.withSummary(summarise(model, dataset as DataFrame, fit.history, variances));
  }
}

function summarise(
  model: LinearRegressionModel,
  dataset: DataFrame,
  history?: number[],
  variances?: number[],
): RegressionSummary {
  const { weights, intercepts } = model.state;
  const values = [...weights[0], ...(model.getFitIntercept() ? intercepts : [])];
  return Object.assign(new RegressionSummary(model, dataset, history), { estimates: { values, variances } });
}

export class LinearRegressionModel extends regressionModel(PARAMS)<LinearFit> {
  get numFeatures(): number {
    return this.state.weights[0].length;
  }

  get coefficients(): Vector {
    return new DenseVector(this.state.weights[0]);
  }

  get intercept(): number {
    return this.state.intercepts[0];
  }

  get summary(): RegressionSummary {
    return this.trainingSummary as RegressionSummary;
  }

  evaluate(dataset: DataFrame): RegressionSummary {
    return summarise(this, dataset);
  }

  /** @internal */
  estimate(features: Vector): number {
    return features.dotArray(this.state.weights[0]) + this.intercept;
  }
}

registerClasses({ LinearRegression, LinearRegressionModel });
