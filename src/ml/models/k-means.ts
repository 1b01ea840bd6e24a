import { registerNames } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { INT } from '../../sql/types/data-type.ts';
import { sizeMismatch, toInstance, VECTORS } from '../data/block.ts';
import { Instances } from '../data/instances.ts';
import { countColumns } from '../feature/categories.ts';
import { toUnitLength } from '../feature/vector-stages.ts';
import { argmax, dot, squaredDistance, tabulate } from '../linalg/arrays.ts';
import { DenseVector, toVector, type Vector } from '../linalg/vector.ts';
import { scalarMetadata } from '../pipeline/attributes.ts';
import { prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { atLeast, choice, floatLists, int } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { featuresCol, maxIter, predictionCol, seed, tol, weightCol } from '../pipeline/shared-params.ts';
import { asCall, estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, instancesOf, type TrainingColumns } from '../pipeline/training-data.ts';
import { assign, trainKMeans, type KMeansFit } from '../train/k-means.ts';
import { checkFeatures, fromFeatures, type Features } from './predictions.ts';
import { Summary } from './summaries.ts';

const PARAMS = {
  featuresCol,
  predictionCol,
  weightCol,
  k: int('The most clusters to find.', 2, atLeast(1)),
  initMode: choice('How the first centres are chosen.', ['k-means||', 'random']),
  initSteps: int('How many rounds of draws k-means|| makes.', 2, atLeast(1)),
  initialCenters: floatLists('The first centres, instead of drawn ones.'),
  distanceMeasure: choice('What near means.', ['euclidean', 'cosine']),
  maxIter: maxIter(20),
  tol: tol(1e-4),
  seed,
};

function onSphere(record: unknown): object {
  const instance = toInstance(record, VECTORS);
  return { ...instance, features: toUnitLength(toVector(instance.features, 'a value among the features')) };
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
  const { records, parts } = instancesOf(call, dataset, columns);
  const isSpherical = stage.getOrDefault('distanceMeasure') === 'cosine';
  return Instances.during(call, isSpherical ? records.map(onSphere) : records, parts, work);
}

/** Moves each of k centres to the mean of the points nearest to it, until they settle. */
export class KMeans extends estimator(PARAMS)<KMeansModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<KMeansModel> {
    const options = { ...this.settings, isSpherical: this.getDistanceMeasure() === 'cosine' };
    const fit = await withPoints(call, dataset, columnsOf(this), this, (data) => trainKMeans(data, options));
    const fitted = this.bequeath(new KMeansModel(fit));
    return fitted.withSummary(new KMeansSummary(fitted, dataset as DataFrame));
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
    return asCall(dataset, 'computeCost', (call) =>
      withPoints(call, dataset, columnsOf(this), this, async (data) => {
        if (data.size !== this.numFeatures)
          throw sizeMismatch(this.numFeatures, data.size, `the model and ${data.parts.features}`);
        return (await data.run(assign, centres)).cost / (this.getDistanceMeasure() === 'cosine' ? 2 : 1);
      }),
    );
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

export class KMeansSummary extends Summary {
  /** @internal */
  declare readonly model: KMeansModel;

  get k(): number {
    return this.model.getK();
  }

  get numIter(): number {
    return this.model.state.iterations;
  }

  get trainingCost(): number {
    return this.model.state.cost;
  }

  /** The number of rows in each cluster. It runs a job. */
  get clusterSizes(): Promise<number[]> {
    return asCall(this.predictions, 'clusterSizes', async (call) => {
      const [counts] = await countColumns<number>(call, this.predictions, this.model, [this.predictionCol], 'number');
      return tabulate(this.k, (cluster) => counts.get(cluster) ?? 0);
    });
  }
}

registerClasses({ KMeans, KMeansModel });
