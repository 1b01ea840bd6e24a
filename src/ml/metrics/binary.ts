import { registerNames, shippable } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { sum } from '../linalg/arrays.ts';
import { callFor, checkScored, nothingToScore, type Scored } from './scored.ts';

type Weights = [positives: number, negatives: number];
type Level = [score: number, Weights];
type Curve = [x: number, y: number][];

const tasks = {
  weigh(row: Scored): Level {
    const [score, label, weight = 1] = checkScored(row);
    return [score, label > 0.5 ? [weight, 0] : [0, weight]];
  },
  add: (a: Weights, b: Weights): Weights => [a[0] + b[0], a[1] + b[1]],
};
registerNames('ml.binary', tasks);

/** Merges each run of `size` scores into its lowest. */
const coarsen = shippable('ml.coarsen', (size: number) => (levels: Iterable<Level>) => {
  const runs: Level[] = [];
  let seen = 0;
  for (const [score, weights] of levels) {
    runs.push([score, seen++ % size === 0 ? weights : tasks.add((runs.pop() as Level)[1], weights)]);
  }
  return runs;
});

const areaUnder = (curve: Curve): number =>
  sum(curve.slice(1).map(([x, y], at) => ((x - curve[at][0]) * (y + curve[at][1])) / 2));

/** How well scores rank positive rows above negative ones, at every threshold. */
export class BinaryClassificationMetrics {
  /** From the highest threshold down. */
  readonly #points: { threshold: number; precision: number; recall: number; falseRate: number }[];

  private constructor(levels: Level[]) {
    const [positives, negatives] = levels.map(([, weights]) => weights).reduce(tasks.add);
    let above: Weights = [0, 0];
    this.#points = levels.map(([threshold, weights]) => {
      const [hits, misses] = (above = tasks.add(above, weights));
      const precision = hits + misses === 0 ? 1 : hits / (hits + misses);
      return { threshold, precision, recall: hits / positives || 0, falseRate: misses / negatives || 0 };
    });
  }

  /** Takes `[score, label]`, or `[score, label, weight]`. With `numBins`, the curves have about that many points. */
  static async of(rows: RDD<Scored>, numBins = 0, caller?: LibraryCall): Promise<BinaryClassificationMetrics> {
    const call = callFor(rows, caller ?? 'BinaryClassificationMetrics');
    const levels = call.step(rows, 'scores').map(tasks.weigh).reduceByKey(tasks.add).sortByKey(false);
    const size = numBins > 0 ? Math.floor((await levels.count()) / numBins) : 1;
    const collected = await levels.mapPartitions(coarsen(Math.max(1, size))).collect();
    if (collected.length === 0) throw nothingToScore(call);
    return new BinaryClassificationMetrics(collected);
  }

  /** Pairs of a false and a true positive rate. */
  get roc(): Curve {
    return [[0, 0], ...this.#points.map(({ falseRate, recall }): Curve[0] => [falseRate, recall]), [1, 1]];
  }

  /** Pairs of a recall and a precision. */
  get pr(): Curve {
    return [
      [0, this.#points[0].precision],
      ...this.#points.map(({ recall, precision }): Curve[0] => [recall, precision]),
    ];
  }

  get areaUnderROC(): number {
    return areaUnder(this.roc);
  }

  get areaUnderPR(): number {
    return areaUnder(this.pr);
  }

  get precisionByThreshold(): Curve {
    return this.#points.map(({ threshold, precision }) => [threshold, precision]);
  }

  get recallByThreshold(): Curve {
    return this.#points.map(({ threshold, recall }) => [threshold, recall]);
  }

  get fMeasureByThreshold(): Curve {
    return this.#points.map(({ threshold, precision, recall }) => [
      threshold,
      2 * ((precision * recall) / (precision + recall)) || 0,
    ]);
  }
}
