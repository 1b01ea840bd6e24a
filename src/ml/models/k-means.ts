import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { INT } from '../../sql/types/data-type.ts';
import { sizeMismatch, type Block } from '../data/block.ts';
import { Instances } from '../data/instances.ts';
import { argmax, dot, norm, squaredDistance } from '../linalg/arrays.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { scalarMetadata } from '../pipeline/attributes.ts';
import { prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, choice, floatLists, forRdds, int } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { featuresCol, hint, LINEAR, maxIter, predictionCol, seed, tol, weightCol } from '../pipeline/shared-params.ts';
import { asCall, estimator, model, type Dataset } from '../pipeline/stages.ts';
import { blocksOf, columnsOf, type TrainingColumns } from '../pipeline/training-data.ts';
import { assign, trainKMeans, type KMeansFit } from '../train/k-means.ts';
import { KMeansSummary } from './clustering-summary.ts';
import { checkFeatures, fromFeatures, type Features } from './predictions.ts';

const PARAMS = {
  featuresCol,
  predictionCol,
  weightCol,
  k: int('The most clusters to find.', 2, atLeast(1)),
  initMode: choice('How the first centres are chosen.', ['k-means||', 'random']),
  initSteps: int('How many rounds of draws k-means|| makes.', 2, atLeast(1)),
  initialCenters: forRdds(floatLists('The first centres, instead of drawn ones.')),
  distanceMeasure: choice('What near means.', ['euclidean', 'cosine']),
  maxIter: maxIter(20),
  tol: tol(1e-4),
  seed,
  solver: choice(hint(0).doc, ['auto', 'row', 'block']),
  maxBlockSizeInMB: LINEAR.maxBlockSizeInMB,
};

/** It changes the block, which nothing else has seen yet. */
function onSphere(block: Block): Block {
  const { rows, starts, values } = block;
  for (let row = 0; row < rows; row++) {
    const entries = values.subarray(starts[row], starts[row + 1]);
    if (entries.every((value) => value === 0))
      throw new SparkError('Cosine distance is not defined for zero-length vectors.');
    const length = norm(entries) || 1;
    for (let at = 0; at < entries.length; at++) entries[at] /= length;
  }
  return block;
}
registerNames('ml', { onSphere });

/** For the cosine distance, the points are scaled to length 1. */
export function withPoints<Result>(
  call: LibraryCall,
  dataset: Dataset,
  columns: TrainingColumns,
  stage: Params,
  work: (data: Instances) => Promise<Result>,
): Promise<Result> {
  const { blocks, parts } = blocksOf(call, dataset, columns);
  const isSpherical = stage.getOrDefault('distanceMeasure') === 'cosine';
  return Instances.during(call, isSpherical ? blocks.map(onSphere) : blocks, parts, work);
}

/** A model's `computeCost`, from the squared distances. As in Spark, the rows' weights do not count. */
export function measureCost(
  fitted: Params & { numFeatures: number },
  dataset: Dataset,
  squares: (data: Instances) => Promise<number>,
): Promise<number> {
  return asCall(dataset, 'computeCost', (call) =>
    withPoints(call, dataset, { ...columnsOf(fitted), weight: undefined }, fitted, async (data) => {
      if (data.size !== fitted.numFeatures)
        throw sizeMismatch(fitted.numFeatures, data.size, `the model and ${data.parts.features}`);
      return (await squares(data)) / (fitted.getOrDefault('distanceMeasure') === 'cosine' ? 2 : 1);
    }),
  );
}

/** Moves each of k centres to the mean of the points nearest to it, until they settle. */
export class KMeans extends estimator(PARAMS)<KMeansModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<KMeansModel> {
    const options = { ...this.settings, isSpherical: this.getDistanceMeasure() === 'cosine' };
    const fit = await withPoints(call, dataset, columnsOf(this), this, (data) => trainKMeans(data, options));
    const fitted = this.bequeath(new KMeansModel(fit));
    return fitted.withSummary(new KMeansSummary(fitted, dataset, fit.iterations));
  }
}

export class KMeansModel extends model(PARAMS)<KMeansFit> {
  get numFeatures(): number {
    return this.state.centres[0].length;
  }

  get summary(): KMeansSummary {
    return this.trainingSummary as KMeansSummary;
  }

  clusterCenters(): DenseVector[] {
    return this.state.centres.map((centre) => new DenseVector(centre));
  }

  /** The number of the nearest centre. */
  predict(features: Features): number {
    return this.nearest()(checkFeatures(this, features));
  }

  /** The sum of the squared distances from each point to its nearest centre. */
  computeCost(dataset: Dataset): Promise<number> {
    const centres = this.state.centres.map((centre) => Float64Array.from(centre));
    return measureCost(this, dataset, async (data) => (await data.run(assign, centres)).cost);
  }

  /** @internal */
  override get facts(): object {
    return { k: this.state.centres.length, distanceMeasure: this.getDistanceMeasure(), numFeatures: this.numFeatures };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const metadata = scalarMetadata({ type: 'nominal', num_vals: this.state.centres.length });
    return fromFeatures(
      this,
      schema,
      'predictionCol',
      { dataType: INT, metadata },
      prepared(() => this.nearest()),
    );
  }

  /** Centres of length 1 rank alike by distance and by angle. */
  private nearest(): (point: Vector) => number {
    const { centres } = this.state;
    const lengths = centres.map((centre) => dot(centre, centre));
    return (point) =>
      argmax(
        centres.map((centre, k) =>
          point instanceof DenseVector
            ? -squaredDistance(point.values, centre)
            : 2 * point.dotArray(centre) - lengths[k],
        ),
      );
  }
}

registerClasses({ KMeans, KMeansModel });
