import { countColumns } from '../feature/categories.ts';
import { tabulate } from '../linalg/arrays.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { asCall, type Dataset, type Transformer } from '../pipeline/stages.ts';
import { Summary } from './summaries.ts';

export class ClusteringSummary extends Summary {
  readonly numIter: number;

  /** @internal */
  constructor(model: Transformer, dataset: Dataset, numIter: number) {
    super(model, dataset as DataFrame);
    this.numIter = numIter;
  }

  get k(): number {
    return this.model.getOrDefault('k');
  }

  /** Each row's cluster. */
  get cluster(): DataFrame {
    return this.predictions.select(this.predictionCol);
  }

  /** The number of rows in each cluster. It runs a job. */
  get clusterSizes(): Promise<number[]> {
    return asCall(this.predictions, 'clusterSizes', async (call) => {
      const [counts] = await countColumns<number>(call, this.predictions, this.model, [this.predictionCol], 'number');
      return tabulate(this.k, (cluster) => counts.get(cluster) ?? 0);
    });
  }
}

export class KMeansSummary extends ClusteringSummary {
  /** @internal */
  declare readonly model: Transformer & { state: { cost: number } };

  get trainingCost(): number {
    return this.model.state.cost;
  }
}
