import type { LibraryCall } from '../../rdd/library-call.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { vectorMetadata } from '../pipeline/attributes.ts';
import type { NewColumn, Schema } from '../pipeline/columns.ts';
import { floats, text } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { featuresCol, labelCol, LINEAR, predictionCol } from '../pipeline/shared-params.ts';
import { estimator, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { trainSurvival, type SurvivalFit } from '../train/survival.ts';
import { fromFeatures, type Features } from './predictions.ts';
import { regressionModel } from './predictors.ts';

const { regParam: _, standardization: __, ...UNPENALISED } = LINEAR;

const PARAMS = {
  featuresCol,
  labelCol,
  predictionCol,
  ...UNPENALISED,
  censorCol: text('The column that is 1 if the event was seen, and 0 if it had not yet happened.', 'censor'),
  quantilesCol: text('The column of predicted quantiles, if one is wanted.'),
  quantileProbabilities: floats('The quantiles to predict.', [0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99], {
    wanted: 'one or more numbers between 0 and 1',
    test: (shares) => shares.length > 0 && shares.every((share) => share > 0 && share < 1),
  }),
};

/** Predicts the time until an event by a Weibull distribution, also from rows whose event has not yet happened. */
export class AFTSurvivalRegression extends estimator(PARAMS)<AFTSurvivalRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<AFTSurvivalRegressionModel> {
    const columns = { ...columnsOf(this), extra: this.getCensorCol() };
    const fit = await withInstances(call, dataset, columns, (data) => trainSurvival(data, this.settings));
    return this.bequeath(new AFTSurvivalRegressionModel(fit));
  }
}

export class AFTSurvivalRegressionModel extends regressionModel(PARAMS)<SurvivalFit> {
  readonly coefficients = new DenseVector(this.state.weights[0]);
  readonly intercept = this.state.intercepts[0];
  readonly numFeatures = this.coefficients.size;
  readonly scale = this.state.scale;

  /** The times by which each of `quantileProbabilities` of such rows have had their event. */
  predictQuantiles(features: Features): DenseVector {
    const time = this.predict(features);
    return new DenseVector(this.getQuantileProbabilities().map((share) => time * (-Math.log1p(-share)) ** this.scale));
  }

  /** @internal */
  estimate(features: Vector): number {
    return Math.exp(features.dot(this.coefficients) + this.intercept);
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const output = { dataType: VECTOR, metadata: vectorMetadata(this.getQuantileProbabilities().length) };
    const quantiles = fromFeatures(this, schema, 'quantilesCol', output, (features) => this.predictQuantiles(features));
    return [...super.columns(schema), ...quantiles];
  }
}

registerClasses({ AFTSurvivalRegression, AFTSurvivalRegressionModel });
