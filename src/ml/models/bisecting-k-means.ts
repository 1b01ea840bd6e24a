import type { LibraryCall } from '../../rdd/library-call.ts';
import { INT } from '../../sql/types/data-type.ts';
import { toUnitLength } from '../feature/vector-stages.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { scalarMetadata } from '../pipeline/attributes.ts';
import { prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, choice, float, int, POSITIVE } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { featuresCol, predictionCol, sparkSeed, weightCol } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf } from '../pipeline/training-data.ts';
import { costOf, leafFor, leavesOf, trainBisecting, type Cluster } from '../train/bisecting.ts';
import { KMeansSummary } from './clustering-summary.ts';
import { measureCost, withPoints } from './k-means.ts';
import { checkFeatures, fromFeatures, type Features } from './predictions.ts';

const PARAMS = {
  featuresCol,
  predictionCol,
  weightCol,
  k: int('The most clusters to find.', 4, atLeast(2)),
  minDivisibleClusterSize: float('The fewest rows of a cluster that is cut; below 1, that share of all.', 1, POSITIVE),
  distanceMeasure: choice('What near means.', ['euclidean', 'cosine']),
  maxIter: int('The most iterations for each level of cuts.', 20, atLeast(1)),
  seed: sparkSeed,
};

/** Starts with all the rows in one cluster, and cuts clusters in two until there are k. */
export class BisectingKMeans extends estimator(PARAMS)<BisectingKMeansModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<BisectingKMeansModel> {
    const options = { ...this.settings, isSpherical: this.getDistanceMeasure() === 'cosine' };
    const fit = await withPoints(call, dataset, columnsOf(this), this, (data) => trainBisecting(data, options));
    const fitted = this.bequeath(new BisectingKMeansModel(fit));
    return fitted.withSummary(new KMeansSummary(fitted, dataset, options.maxIter));
  }
}

export class BisectingKMeansModel extends model(PARAMS)<{ root: Cluster; cost: number }> {
  get numFeatures(): number {
    return this.state.root.centre.length;
  }

  get summary(): KMeansSummary {
    return this.trainingSummary as KMeansSummary;
  }

  clusterCenters(): DenseVector[] {
    return leavesOf(this.state.root).map(({ centre }) => new DenseVector(centre));
  }

  predict(features: Features): number {
    return this.finder()(checkFeatures(this, features));
  }

  /** The sum of the squared distances from each point to its cluster's centre. */
  computeCost(dataset: Dataset): Promise<number> {
    return measureCost(this, dataset, (data) => costOf(data, this.state.root));
  }

  /** @internal */
  override get facts(): object {
    return {
      k: this.clusterCenters().length,
      distanceMeasure: this.getDistanceMeasure(),
      numFeatures: this.numFeatures,
    };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const metadata = scalarMetadata({ type: 'nominal', num_vals: this.clusterCenters().length });
    return fromFeatures(
      this,
      schema,
      'predictionCol',
      { dataType: INT, metadata },
      prepared(() => this.finder()),
    );
  }

  private finder(): (point: Vector) => number {
    const [{ root }, isSpherical] = [this.state, this.getDistanceMeasure() === 'cosine'];
    const leaves = leavesOf(root);
    return (point) => leaves.indexOf(leafFor(root, (isSpherical ? toUnitLength(point) : point).toArray()));
  }
}

registerClasses({ BisectingKMeans, BisectingKMeansModel });
