import type { LibraryCall } from '../../rdd/library-call.ts';
import { field, INT } from '../../sql/types/data-type.ts';
import { argmax, normalised } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { vectorMetadata } from '../pipeline/attributes.ts';
import type { NewColumn, Schema } from '../pipeline/columns.ts';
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
import { densities, trainMixture, type Gaussian, type Mixture } from '../train/gaussian-mixture.ts';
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
    return new DenseVector(normalised(densities(this.state.gaussians, checkFeatures(this, features).toArray())));
  }

  /** @internal */
  override get facts(): object {
    return { k: this.weights.length, numFeatures: this.numFeatures };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const shares = { dataType: VECTOR, metadata: vectorMetadata(this.weights.length) };
    return [
      ...fromFeatures(this, schema, 'probabilityCol', shares, (point: Vector) => this.predictProbability(point)),
      ...fromFeatures(this, schema, 'predictionCol', { dataType: INT }, (point: Vector) => this.predict(point)),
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
