import { field, INT, LONG } from '../../sql/types/data-type.ts';
import type { Form } from '../pipeline/columns.ts';
import { frameOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, choice, int, text } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { maxIter, weightCol } from '../pipeline/shared-params.ts';
import { asCall, procedure, type Dataset } from '../pipeline/stages.ts';
import { tuplesOf } from '../pipeline/training-data.ts';
import { embedVertices, type Similarity } from '../train/power-iteration.ts';
import { KMeans } from './k-means.ts';

/** Clusters the vertices of a graph whose edges say how alike two vertices are. */
export class PowerIterationClustering extends procedure({
  srcCol: text("The column of edges' first vertices.", 'src'),
  dstCol: text("The column of edges' second vertices.", 'dst'),
  weightCol,
  k: int('The most clusters to find.', 2, atLeast(2)),
  initMode: choice('What each vertex starts with.', ['random', 'degree']),
  maxIter: maxIter(20),
}) {
  /** A row for each vertex, with its `id` and its `cluster`. */
  async assignClusters(dataset: Dataset): Promise<DataFrame> {
    return frameOf(await this.assignments(dataset), [field('id', LONG, false), field('cluster', INT, false)]);
  }

  /** @internal Clusters are numbered in the order of their lowest ids. An RDD holds `[src, dst, weight]`. */
  assignments(dataset: Dataset): Promise<[id: number, cluster: number][]> {
    const { srcCol, dstCol, weightCol: weights, k } = this.settings;
    const columns = [srcCol, dstCol, ...(weights ? [weights] : [])].map((name): [string, Form] => [name, 'number']);
    return asCall(dataset, 'assignClusters', async (call) => {
      const values = await embedVertices(call, tuplesOf<Similarity>(call, dataset, this, columns), this.settings);
      const points = Array.from(values.values(), (value) => [value]);
      const centres = await new KMeans({ k, tol: 0 }).train(call, call.sc.parallelize(points));
      const found = points.map((point) => centres.predict(point));
      const order = [...new Set(found)];
      return Array.from(values.keys(), (id, at) => [id, order.indexOf(found[at])]);
    });
  }
}

registerClasses({ PowerIterationClustering });
