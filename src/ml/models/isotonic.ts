import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { inputOf, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, flag, int } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { PREDICTOR } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { interpolate, trainIsotonic, type Corners } from '../train/isotonic.ts';

const PARAMS = {
  ...PREDICTOR,
  isotonic: flag('Whether the function rises. Otherwise it falls.', true),
  featureIndex: int('Which entry to read, if the features are vectors.', 0, atLeast(0)),
};

/** Fits a function of one feature that never falls, or never rises, and has any shape otherwise. */
export class IsotonicRegression extends estimator(PARAMS)<IsotonicRegressionModel> {
  /** @internal */
  train(call: LibraryCall, dataset: Dataset): Promise<IsotonicRegressionModel> {
    const { featureIndex, isotonic } = this.settings;
    return withInstances(call, dataset, { ...columnsOf(this), allowsNumber: true }, async (data) => {
      if (featureIndex >= data.size)
        throw new SparkError(`featureIndex is ${featureIndex}, but ${data.parts.features} has ${data.size} features.`);
      return this.bequeath(new IsotonicRegressionModel(await trainIsotonic(data, featureIndex, isotonic)));
    });
  }
}

export class IsotonicRegressionModel extends model(PARAMS)<Corners> {
  readonly numFeatures = 1;
  /** The values of the feature at which the function bends, ascending. */
  readonly boundaries = new DenseVector(this.state.boundaries);
  /** The function at each of them. */
  readonly predictions = new DenseVector(this.state.predictions);

  predict(value: number | Vector): number {
    return interpolate(this.state, typeof value === 'number' ? value : value.apply(this.getFeatureIndex()));
  }

  /** @internal */
  override get facts(): object {
    return { numFeatures: this.numFeatures };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const inputs = [inputOf(this, schema, this.getFeaturesCol(), 'vector', 'number')];
    return [
      { name: this.getPredictionCol(), dataType: DOUBLE, inputs, compute: (value: Vector) => this.predict(value) },
    ];
  }
}

registerClasses({ IsotonicRegression, IsotonicRegressionModel });
