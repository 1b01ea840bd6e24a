// Metrics of rows whose prediction and label are lists.
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { registerNames } from '../../engine/serialization/index.ts';
import { pass, runPass } from '../data/tasks.ts';
import { addTo, ascending, sum } from '../linalg/arrays.ts';
import { callFor, nothingToScore } from './scored.ts';

/** For a ranking, `relevance` may grade each of the labels. */
export type Lists<Item = number> = readonly [predictions: Item[], labels: Item[], relevance?: number[]];

const asList = (rows: Iterable<Lists>): Lists[][] => [[...rows]];
registerNames('ml', { asList });

const discounted = (gains: number[], k: number): number =>
  sum(gains.slice(0, k).map((gain, at) => gain / Math.log(at + 2)));
const hitsOf = (predictions: unknown[], labels: Set<unknown>, k: number): number[] =>
  predictions.slice(0, k).flatMap((item, at) => (labels.has(item) ? at + 1 : []));

/** Of one row's first k predictions. */
const OF_RANKING = {
  precision: ([predictions, labels], k) => hitsOf(predictions, new Set(labels), k).length / k,
  recall: ([predictions, labels], k) => hitsOf(predictions, new Set(labels), k).length / new Set(labels).size,
  averagePrecision: ([predictions, labels], k) =>
    sum(hitsOf(predictions, new Set(labels), k).map((place, at) => (at + 1) / place)) /
    Math.min(new Set(labels).size, k),
  ndcg([predictions, labels, relevance], k) {
    const gains = new Map(labels.map((label, at) => [label, 2 ** (relevance?.[at] ?? 1) - 1]));
    return (
      discounted(
        predictions.map((item) => gains.get(item) ?? 0),
        k,
      ) / discounted([...gains.values()], k)
    );
  },
} satisfies Record<string, (row: Lists, k: number) => number>;

/** A row with no labels scores 0. */
const scoreRankings = pass(
  'rankings',
  (rows: Lists[], { metric, k }: { metric: keyof typeof OF_RANKING; k: number }) => [
    sum(rows.map((row) => OF_RANKING[metric](row, k) || 0)),
    rows.length,
  ],
  addTo,
);

/** How near the top of each list of predictions its labels are. Each figure is a mean over the rows, and runs a job. */
export class RankingMetrics {
  readonly #rows: RDD<Lists>;
  readonly #call?: LibraryCall;

  constructor(rows: RDD<Lists<number | string>>, call?: LibraryCall) {
    this.#rows = rows as RDD<Lists>;
    this.#call = call;
  }

  get meanAveragePrecision(): Promise<number> {
    return this.#mean('averagePrecision', Infinity);
  }

  meanAveragePrecisionAt(k: number): Promise<number> {
    return this.#mean('averagePrecision', k);
  }

  precisionAt(k: number): Promise<number> {
    return this.#mean('precision', k);
  }

  recallAt(k: number): Promise<number> {
    return this.#mean('recall', k);
  }

  /** The normalised discounted cumulative gain. */
  ndcgAt(k: number): Promise<number> {
    return this.#mean('ndcg', k);
  }

  async #mean(metric: keyof typeof OF_RANKING, k: number): Promise<number> {
    if (!(k > 0)) throw new SparkError('The ranking position k should be positive.');
    const call = callFor(this.#rows, this.#call ?? 'RankingMetrics');
    const [total, rows] =
      (await runPass(call, call.step(this.#rows).mapPartitions(asList), scoreRankings, { metric, k })) ?? [];
    if (!rows) throw nothingToScore(call);
    return total / rows;
  }
}

/** For each label, its true positives, false positives and false negatives. */
type Outcomes = Map<number, number[]>;
const addOutcome = (outcomes: Outcomes, label: number, more: number[]): unknown =>
  outcomes.set(label, addTo(outcomes.get(label) ?? [0, 0, 0], more));

const compareSets = pass(
  'compareSets',
  (rows: Lists[]) => {
    const [outcomes, sums] = [new Map() as Outcomes, [0, 0, 0, 0, 0, 0]];
    for (const [predictions, labels] of rows) {
      const [{ length: guessed }, { length: wanted }] = [predictions, labels];
      const right = predictions.filter((label) => labels.includes(label)).length;
      const isSame = String(predictions) === String(labels);
      const either = guessed + wanted;
      addTo(sums, [
        1,
        Number(isSame),
        right / (either - right),
        right / (guessed || 1),
        right / wanted,
        (2 * right) / either,
      ]);
      for (const label of predictions) addOutcome(outcomes, label, labels.includes(label) ? [1] : [0, 1]);
      for (const label of labels) if (!predictions.includes(label)) addOutcome(outcomes, label, [0, 0, 1]);
    }
    return { outcomes, sums };
  },
  (a, b) => {
    for (const [label, more] of b.outcomes) addOutcome(a.outcomes, label, more);
    return { outcomes: a.outcomes, sums: addTo(a.sums, b.sums) };
  },
);

const precisionOf = ([right, extra]: number[]): number => right / (right + extra) || 0;
const recallOf = ([right, , missed]: number[]): number => right / (right + missed) || 0;
const f1Of = ([right, extra, missed]: number[]): number => (2 * right) / (2 * right + extra + missed) || 0;

/** How well each row's set of predicted labels matches its own. Without a label, a figure is a mean over the rows. */
export class MultilabelMetrics {
  readonly labels: number[];
  /** The share of the rows that are wholly right. */
  readonly subsetAccuracy: number;
  readonly accuracy: number;
  readonly hammingLoss: number;
  /** These count every prediction of every row alike. */
  readonly microPrecision: number;
  readonly microRecall: number;
  readonly microF1Measure: number;
  readonly #outcomes: Outcomes;
  readonly #means: number[];

  private constructor(outcomes: Outcomes, [rows, ...sums]: number[]) {
    const all = [...outcomes.values()].reduce((total, own) => addTo(total, own), [0, 0, 0]);
    this.#outcomes = outcomes;
    this.labels = [...outcomes]
      .flatMap(([label, [right, , missed]]) => (right + missed > 0 ? label : []))
      .sort(ascending);
    [this.subsetAccuracy, this.accuracy, ...this.#means] = sums.map((total) => total / rows);
    [this.microPrecision, this.microRecall, this.microF1Measure] = [precisionOf(all), recallOf(all), f1Of(all)];
    this.hammingLoss = (all[1] + all[2]) / (rows * this.labels.length);
  }

  static async of(rows: RDD<Lists>, caller?: LibraryCall): Promise<MultilabelMetrics> {
    const call = callFor(rows, caller ?? 'MultilabelMetrics');
    const found = await runPass(call, call.step(rows).mapPartitions(asList), compareSets, null);
    if (!found?.sums[0]) throw nothingToScore(call);
    return new MultilabelMetrics(found.outcomes, found.sums);
  }

  precision(label?: number): number {
    return label === undefined ? this.#means[0] : precisionOf(this.#outcomesOf(label));
  }

  recall(label?: number): number {
    return label === undefined ? this.#means[1] : recallOf(this.#outcomesOf(label));
  }

  f1Measure(label?: number): number {
    return label === undefined ? this.#means[2] : f1Of(this.#outcomesOf(label));
  }

  #outcomesOf(label: number): number[] {
    return this.#outcomes.get(label) ?? [0, 0, 0];
  }
}
