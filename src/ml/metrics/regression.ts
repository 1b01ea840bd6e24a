import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { packBlock } from '../data/block.ts';
import { DenseVector } from '../linalg/vector.ts';
import { mergeMoments, momentsOf, type Moments } from '../stat/moments.ts';
import { scoredPass, summariseScored, type Scored } from './scored.ts';

const [PREDICTION, LABEL, ERROR] = [0, 1, 2];

const errors = scoredPass(
  'errors',
  (rows) => {
    const instances = rows.map(([prediction, label, weight = 1]) => ({
      features: new DenseVector([prediction, label, label - prediction]),
      weight,
    }));
    return momentsOf(packBlock({ features: 'the predictions', weight: 'the weights', allowsNaN: true })(instances)[0]);
  },
  mergeMoments,
);

/** How near predicted numbers are to labels. */
export class RegressionMetrics {
  readonly #moments: Moments;

  private constructor(moments: Moments) {
    this.#moments = moments;
  }

  /** Takes `[prediction, label]`, or `[prediction, label, weight]`. */
  static async of(rows: RDD<Scored>, call?: LibraryCall): Promise<RegressionMetrics> {
    return new RegressionMetrics(await summariseScored(rows, errors, call ?? 'RegressionMetrics'));
  }

  get count(): number {
    return this.#moments.count;
  }

  /** @internal */
  get weight(): number {
    return this.#moments.weight;
  }

  get meanSquaredError(): number {
    return this.#meanSquare(ERROR, 0);
  }

  get rootMeanSquaredError(): number {
    return Math.sqrt(this.meanSquaredError);
  }

  get meanAbsoluteError(): number {
    return this.#moments.absolute[ERROR] / this.#moments.weight;
  }

  get explainedVariance(): number {
    return this.#meanSquare(PREDICTION, this.#moments.mean[LABEL]);
  }

  get r2(): number {
    return 1 - this.meanSquaredError / this.#meanSquare(LABEL, this.#moments.mean[LABEL]);
  }

  /** For a model without an intercept. */
  get r2ThroughOrigin(): number {
    return 1 - this.meanSquaredError / this.#meanSquare(LABEL, 0);
  }

  #meanSquare(column: number, about: number): number {
    const { spread, mean, weight } = this.#moments;
    return spread[column] / weight + (mean[column] - about) ** 2;
  }
}
