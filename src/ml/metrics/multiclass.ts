import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { pass } from '../data/tasks.ts';
import { addTo, ascending, mergeTallies, sum, tally } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { summariseScored, scoredPass, type Scored } from './scored.ts';

/** For each label, the weight of each prediction. */
type Confusion = Map<number, Map<number, number>>;

const confusion = scoredPass(
  'confusion matrix',
  (rows): Confusion => {
    const counts: Confusion = new Map();
    for (const [prediction, label, weight = 1] of rows) {
      if (!counts.has(label)) counts.set(label, new Map());
      tally(counts.get(label) as Map<number, number>, prediction, weight);
    }
    return counts;
  },
  (counts, more) => {
    for (const [label, row] of more) counts.set(label, mergeTallies(row, counts.get(label) ?? new Map()));
    return counts;
  },
);

/** How well predicted classes match labels. A weighted figure counts each label by its number of rows. */
export class MulticlassMetrics {
  readonly labels: number[];
  readonly #counts: Confusion;

  private constructor(counts: Confusion) {
    this.#counts = counts;
    this.labels = [...counts.keys()].sort(ascending);
  }

  /** Takes `[prediction, label]`, or `[prediction, label, weight]`. */
  static async of(rows: RDD<Scored>, call?: LibraryCall): Promise<MulticlassMetrics> {
    return new MulticlassMetrics(await summariseScored(rows, confusion, call ?? 'MulticlassMetrics'));
  }

  /** A row for each label and a column for each prediction. */
  get confusionMatrix(): DenseMatrix {
    return DenseMatrix.ofRows(this.labels.map((label) => this.labels.map((guess) => this.#count(label, guess))));
  }

  get accuracy(): number {
    return sum(this.labels.map((label) => this.#count(label, label))) / this.#total();
  }

  precision(label: number): number {
    return this.#count(label, label) / this.#predicted(label) || 0;
  }

  recall(label: number): number {
    return this.#count(label, label) / this.#labelled(label);
  }

  truePositiveRate(label: number): number {
    return this.recall(label);
  }

  falsePositiveRate(label: number): number {
    return (this.#predicted(label) - this.#count(label, label)) / (this.#total() - this.#labelled(label));
  }

  fMeasure(label: number, beta = 1): number {
    const [precision, recall] = [this.precision(label), this.recall(label)];
    return precision + recall === 0 ? 0 : ((1 + beta * beta) * precision * recall) / (beta * beta * precision + recall);
  }

  get weightedPrecision(): number {
    return this.#weighted((label) => this.precision(label));
  }

  get weightedRecall(): number {
    return this.#weighted((label) => this.recall(label));
  }

  get weightedTruePositiveRate(): number {
    return this.weightedRecall;
  }

  get weightedFalsePositiveRate(): number {
    return this.#weighted((label) => this.falsePositiveRate(label));
  }

  weightedFMeasure(beta = 1): number {
    return this.#weighted((label) => this.fMeasure(label, beta));
  }

  #count(label: number, prediction: number): number {
    return this.#counts.get(label)?.get(prediction) ?? 0;
  }

  #labelled(label: number): number {
    const row = this.#counts.get(label);
    if (!row) throw new SparkError(`No row has the label ${label}.`);
    return sum([...row.values()]);
  }

  #predicted(prediction: number): number {
    return sum(this.labels.map((label) => this.#count(label, prediction)));
  }

  #total(): number {
    return sum(this.labels.map((label) => this.#labelled(label)));
  }

  #weighted(metric: (label: number) => number): number {
    const total = this.#total();
    return sum(this.labels.map((label) => (metric(label) * this.#labelled(label)) / total));
  }
}

const sumSurprise = pass(
  'logLoss',
  (rows: Scored[], eps: number) =>
    rows.reduce<number[]>(
      (sums, [chance, , weight = 1]) =>
        addTo(sums, [-weight * Math.log(Math.min(Math.max(chance, eps), 1 - eps)), weight]),
      [0, 0],
    ),
  addTo,
);

/** The mean surprise, from the probability that each row's label was given. */
export async function logLoss(chances: RDD<Scored>, eps: number, call: LibraryCall): Promise<number> {
  const [total, weight] = await summariseScored(chances, sumSurprise, call, eps);
  return total / weight;
}
