// Stages that learn column statistics, and rescale each feature by them.
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import type { NewColumn, Schema } from '../pipeline/columns.ts';
import { flag, float } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { IN_OUT } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { summarise, type ColumnSummary } from '../stat/column-summary.ts';
import { moments } from '../stat/moments.ts';
import { vectorToVector } from './vector-stages.ts';

const summaryOf = (call: LibraryCall, dataset: Dataset, stage: Params): Promise<ColumnSummary> =>
  withInstances(call, dataset, { ...columnsOf(stage), allowsNaN: true }, async (data) =>
    summarise(await data.run(moments, null)),
  );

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
  override columns(schema: Schema): NewColumn[] {
    const [{ withMean, withStd }, { mean, std }] = [this.settings, this.state];
    const scales = std.values.map((deviation) => (!withStd ? 1 : deviation === 0 ? 0 : 1 / deviation));
    return vectorToVector(this, schema, std.size, (vector) =>
      withMean
        ? vector.toDense().mapActive((value, j) => (value - mean.values[j]) * scales[j])
        : vector.mapActive((value, j) => value * scales[j]),
    );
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
  override columns(schema: Schema): NewColumn[] {
    const [{ min, max }, lows] = [this.settings, this.originalMin.values];
    const scales = this.originalMax.values.map((high, j) => (high === lows[j] ? 0 : (max - min) / (high - lows[j])));
    const stretch = (value: number, j: number): number =>
      scales[j] === 0 && !Number.isNaN(value) ? (min + max) / 2 : (value - lows[j]) * scales[j] + min;
    return vectorToVector(this, schema, lows.length, (vector) => vector.toDense().mapActive(stretch).compressed());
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
  override columns(schema: Schema): NewColumn[] {
    const scales = this.maxAbs.values.map((largest) => 1 / (largest || 1));
    return vectorToVector(this, schema, scales.length, (vector: Vector) =>
      vector.mapActive((value, j) => value * scales[j]),
    );
  }
}

registerClasses({
  StandardScaler,
  StandardScalerModel,
  MinMaxScaler,
  MinMaxScalerModel,
  MaxAbsScaler,
  MaxAbsScalerModel,
});
