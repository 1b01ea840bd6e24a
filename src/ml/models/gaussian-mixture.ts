import type { LibraryCall } from '../../rdd/library-call.ts';
import { field, INT } from '../../sql/types/data-type.ts';
import { argmax } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { vectorMetadata } from '../pipeline/attributes.ts';
import { prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { frameOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, forRdds, int, object } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import {
  featuresCol,
  hint,
  maxIter,
  predictionCol,
  probabilityCol,
  sparkSeed,
  tol,
  weightCol,
} from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { MATRIX, VECTOR } from '../pipeline/vector-types.ts';
import { sharesAmong, trainMixture, type Gaussian, type Mixture } from '../train/gaussian-mixture.ts';
import { ClusteringSummary } from './clustering-summary.ts';
import { checkFeatures, fromFeatures, type Features } from './predictions.ts';

const PARAMS = {
  featuresCol,
  predictionCol,
  probabilityCol,
  weightCol,
  k: int('The number of Gaussians.', 2, atLeast(2)),
  maxIter: maxIter(100),
  tol: tol(0.01),
  seed: sparkSeed,
  aggregationDepth: hint(2),
};

/** Takes the rows to be draws from k Gaussians, so that a row may belong to several clusters in part. */
export class GaussianMixture extends estimator({
  ...PARAMS,
  initialGaussians: forRdds(object<Gaussian[]>('The first Gaussians, instead of drawn ones.')),
})<GaussianMixtureModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<GaussianMixtureModel> {
    const fit = await withInstances(call, dataset, columnsOf(this), (data) => trainMixture(data, this.settings));
    const fitted = this.bequeath(new GaussianMixtureModel(fit));
    return fitted.withSummary(new GaussianMixtureSummary(fitted, dataset, fit.iterations));
  }
}

const laidOut = new WeakMap<Gaussian[], (features: Vector) => number[]>();

/** Laying the Gaussians out costs more than many predictions, so it is done once for a model. */
function sharesOf(gaussians: Gaussian[]): (features: Vector) => number[] {
  const shares = laidOut.get(gaussians) ?? sharesAmong(gaussians);
  laidOut.set(gaussians, shares);
  return shares;
}

export class GaussianMixtureModel extends model(PARAMS)<Mixture> {
  get numFeatures(): number {
    return this.state.gaussians[0].mean.length;
  }

  /** Each Gaussian's share of the rows. */
  get weights(): number[] {
    return this.state.gaussians.map(({ weight }) => weight);
  }

  get gaussians(): { mean: DenseVector; cov: DenseMatrix }[] {
    return this.state.gaussians.map(({ mean, cov }) => ({ mean: new DenseVector(mean), cov: DenseMatrix.ofRows(cov) }));
  }

  get gaussiansDF(): DataFrame {
    return frameOf(
      this.gaussians.map(({ mean, cov }) => [mean, cov]),
      [field('mean', VECTOR), field('cov', MATRIX)],
    );
  }

  get summary(): GaussianMixtureSummary {
    return this.trainingSummary as GaussianMixtureSummary;
  }

  /** The number of the likeliest Gaussian. */
  predict(features: Features): number {
    return argmax(this.predictProbability(features).values);
  }

  predictProbability(features: Features): DenseVector {
    return new DenseVector(sharesOf(this.state.gaussians)(checkFeatures(this, features)));
  }

  /** @internal */
  override get facts(): object {
    return { k: this.weights.length, numFeatures: this.numFeatures };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const shares = { dataType: VECTOR, metadata: vectorMetadata(this.weights.length) };
    const share = prepared(() => sharesOf(this.state.gaussians));
    return [
      ...fromFeatures(this, schema, 'probabilityCol', shares, (point) => new DenseVector(share(point))),
      ...fromFeatures(this, schema, 'predictionCol', { dataType: INT }, (point) => argmax(share(point))),
    ];
  }
}

export class GaussianMixtureSummary extends ClusteringSummary {
  /** @internal */
  declare readonly model: GaussianMixtureModel;

  get logLikelihood(): number {
    return this.model.state.logLikelihood;
  }

  get probabilityCol(): string {
    return this.model.getProbabilityCol();
  }

  get probability(): DataFrame {
    return this.predictions.select(this.probabilityCol);
  }
}

registerClasses({ GaussianMixture, GaussianMixtureModel });
