import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { addTo, zeros } from '../linalg/arrays.ts';
import { asCall } from '../pipeline/stages.ts';
import { normalDensity } from '../stat/special-functions.ts';

/** The last of the sums counts the values. */
const addBump = shippable(
  'ml.addBump',
  (points: number[], width: number) => (sums: number[], value: number) =>
    addTo(sums, [...points.map((point) => normalDensity((point - value) / width) / width), 1]),
);

/** Estimates the density of some numbers, by putting a bell curve on each. */
export class KernelDensity {
  #sample?: RDD<number>;
  #bandwidth = 1;

  setSample(sample: RDD<number>): this {
    this.#sample = sample;
    return this;
  }

  /** The standard deviation of each curve. */
  setBandwidth(bandwidth: number): this {
    if (!(bandwidth > 0)) throw new SparkError(`Bandwidth must be positive, but got ${bandwidth}.`);
    this.#bandwidth = bandwidth;
    return this;
  }

  estimate(points: number[]): Promise<number[]> {
    const sample = this.#sample;
    if (!sample) throw new SparkError('Must set sample before calling estimate.');
    return asCall(sample, 'estimate', async (call) => {
      const sums = await call.step(sample).aggregate(zeros(points.length + 1), addBump(points, this.#bandwidth), addTo);
      return points.map((_, at) => sums[at] / sums[points.length]);
    });
  }
}
