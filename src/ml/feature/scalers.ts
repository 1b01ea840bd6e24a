// Stages that learn column statistics, and rescale each feature by them.
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { DenseVector } from '../linalg/vector.ts';
import type { NewColumn, Schema } from '../pipeline/columns.ts';
import { between, flag, float } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { IN_OUT, relativeError } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { summarise, type ColumnSummary } from '../stat/column-summary.ts';
import { momentsIn } from '../stat/one-pass.ts';
import { countFeatureValues, quantileOf } from '../stat/quantiles.ts';
import { vectorToVector } from './vector-stages.ts';

const summaryOf = async (call: LibraryCall, dataset: Dataset, stage: Params): Promise<ColumnSummary> =>
  summarise(await momentsIn(call, dataset, { ...columnsOf(stage), allowsNaN: true }));

/** A feature whose unit is 0 becomes 0. */
function shiftAndScale(stage: Params, schema: Schema, centre: DenseVector | null, units: DenseVector): NewColumn[] {
  const scales = Float64Array.from(units.values, (unit) => (unit === 0 ? 0 : 1 / unit));
  const shifts = centre && Float64Array.from(centre.values);
  return vectorToVector(stage, schema, units.size, (vector) =>
    shifts ? vector.toDense().rescaled(scales, shifts) : vector.rescaled(scales),
  );
}

const STANDARD = {
  ...IN_OUT,
  withMean: flag('Whether to subtract the mean, which makes the vectors dense.', false),
  withStd: flag('Whether to divide by the standard deviation.', true),
};

/** Gives each feature a standard deviation of 1. A constant feature becomes 0. */
export class StandardScaler extends estimator(STANDARD)<StandardScalerModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<StandardScalerModel> {
    const { mean, std } = await summaryOf(call, dataset, this);
    return this.bequeath(new StandardScalerModel({ mean, std }));
  }
}

export class StandardScalerModel extends model(STANDARD)<{ mean: DenseVector; std: DenseVector }> {
  get mean(): DenseVector {
    return this.state.mean;
  }

  get std(): DenseVector {
    return this.state.std;
  }

  /** @internal */
  override get facts(): object {
    return { numFeatures: this.std.size, withMean: this.getWithMean(), withStd: this.getWithStd() };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const [{ withMean, withStd }, { mean, std }] = [this.settings, this.state];
    return shiftAndScale(this, schema, withMean ? mean : null, withStd ? std : std.mapActive(() => 1));
  }
}

const ROBUST = {
  ...IN_OUT,
  lower: float('The quantile at which the range starts.', 0.25, between(0, 1)),
  upper: float('The quantile at which the range ends.', 0.75, between(0, 1)),
  withCentering: flag('Whether to subtract the median, which makes the vectors dense.', false),
  withScaling: flag('Whether to divide by the range.', true),
  relativeError,
};

/** Scales each feature by the range between two quantiles, which outliers hardly move. */
export class RobustScaler extends estimator(ROBUST)<RobustScalerModel> {
  /** @internal */
  train(call: LibraryCall, dataset: Dataset): Promise<RobustScalerModel> {
    const { lower, upper } = this.settings;
    if (lower >= upper) throw new SparkError('RobustScaler needs lower to be less than upper.');
    return withInstances(call, dataset, { ...columnsOf(this), allowsNaN: true }, async (data) => {
      const features = await data.run(countFeatureValues, null);
      const median = new DenseVector(features.map((each) => quantileOf(each, 0.5)));
      const range = new DenseVector(features.map((each) => quantileOf(each, upper) - quantileOf(each, lower)));
      return this.bequeath(new RobustScalerModel({ median, range }));
    });
  }
}

export class RobustScalerModel extends model(ROBUST)<{ median: DenseVector; range: DenseVector }> {
  get median(): DenseVector {
    return this.state.median;
  }

  get range(): DenseVector {
    return this.state.range;
  }

  /** @internal */
  override get facts(): object {
    return {
      numFeatures: this.median.size,
      withCentering: this.getWithCentering(),
      withScaling: this.getWithScaling(),
    };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const [{ withCentering, withScaling }, { median, range }] = [this.settings, this.state];
    return shiftAndScale(this, schema, withCentering ? median : null, withScaling ? range : range.mapActive(() => 1));
  }
}

const MIN_MAX = {
  ...IN_OUT,
  min: float('What the lowest value becomes.', 0),
  max: float('What the highest value becomes.', 1),
};

/** Stretches each feature over a range. A constant feature goes to its middle. */
export class MinMaxScaler extends estimator(MIN_MAX)<MinMaxScalerModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<MinMaxScalerModel> {
    if (this.getMin() >= this.getMax()) throw new SparkError('MinMaxScaler needs min to be less than max.');
    const { min, max } = await summaryOf(call, dataset, this);
    return this.bequeath(new MinMaxScalerModel({ min, max }));
  }
}

export class MinMaxScalerModel extends model(MIN_MAX)<{ min: DenseVector; max: DenseVector }> {
  get originalMin(): DenseVector {
    return this.state.min;
  }

  get originalMax(): DenseVector {
    return this.state.max;
  }

  /** @internal */
  override get facts(): object {
    return { numFeatures: this.originalMin.size, min: formatDouble(this.getMin()), max: formatDouble(this.getMax()) };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const [{ min, max }, lows] = [this.settings, this.originalMin.values];
    const scales = this.originalMax.values.map((high, j) => (high === lows[j] ? 0 : (max - min) / (high - lows[j])));
    return vectorToVector(this, schema, lows.length, (vector) => {
      const values = vector.toArray();
      for (let j = 0; j < values.length; j++)
        values[j] =
          scales[j] === 0 && !Number.isNaN(values[j]) ? (min + max) / 2 : (values[j] - lows[j]) * scales[j] + min;
      return new DenseVector(values).compressed();
    });
  }
}

/** Divides each feature by its largest magnitude, which keeps zeros. */
export class MaxAbsScaler extends estimator(IN_OUT)<MaxAbsScalerModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<MaxAbsScalerModel> {
    const { min, max } = await summaryOf(call, dataset, this);
    return this.bequeath(
      new MaxAbsScalerModel({ maxAbs: max.mapActive((high, j) => Math.max(high, -min.values[j], 0)) }),
    );
  }
}

export class MaxAbsScalerModel extends model(IN_OUT)<{ maxAbs: DenseVector }> {
  get maxAbs(): DenseVector {
    return this.state.maxAbs;
  }

  /** @internal */
  override get facts(): object {
    return { numFeatures: this.maxAbs.size };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return shiftAndScale(
      this,
      schema,
      null,
      this.maxAbs.mapActive((largest) => largest || 1),
    );
  }
}

registerClasses({
  StandardScaler,
  StandardScalerModel,
  RobustScaler,
  RobustScalerModel,
  MinMaxScaler,
  MinMaxScalerModel,
  MaxAbsScaler,
  MaxAbsScalerModel,
});
