import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { BinaryClassificationMetrics } from '../metrics/binary.ts';
import { MultilabelMetrics, RankingMetrics, type Lists } from '../metrics/lists.ts';
import { logLoss, MulticlassMetrics } from '../metrics/multiclass.ts';
import { RegressionMetrics } from '../metrics/regression.ts';
import { silhouette } from '../metrics/silhouette.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { atLeast, between, choice, flag, float, int, POSITIVE, type Specs } from '../pipeline/param-spec.ts';
import { registerClasses, withParams, type Accessors, type ParamMap } from '../pipeline/params.ts';
import {
  featuresCol,
  labelCol,
  predictionCol,
  probabilityCol,
  rawPredictionCol,
  weightCol,
} from '../pipeline/shared-params.ts';
import { asCall, Stage, type Given } from '../pipeline/stages.ts';
import { columnsOf, tuplesOf } from '../pipeline/training-data.ts';
import { withPoints } from './k-means.ts';
import { chancesOfLabels, scoredRows } from './scored-rows.ts';

const LOSSES = [
  'logLoss',
  'rmse',
  'mse',
  'mae',
  'hammingLoss',
  'weightedFalsePositiveRate',
  'falsePositiveRateByLabel',
];

/** Sums up a model's predictions in one number. */
export abstract class Evaluator extends Stage {
  evaluate(dataset: DataFrame, extra?: ParamMap): Promise<number> {
    return asCall(dataset, 'evaluate', (call) => this.copy(extra).measure(call, dataset));
  }

  isLargerBetter(): boolean {
    return !LOSSES.includes(this.getOrDefault('metricName'));
  }

  /** @internal */
  abstract measure(call: LibraryCall, dataset: DataFrame): Promise<number>;
}

const evaluator = <S extends Specs>(specs: S): abstract new (values?: Given<S>) => Evaluator & Accessors<S> =>
  withParams(Evaluator, specs);

/** The first is the default. */
const metricName = <Name extends string>(metrics: Record<Name, unknown>) =>
  choice('What to measure.', Object.keys(metrics) as Name[]);

const metricLabel = float('The class that a metric by label is about.', 0, atLeast(0));

const OF_CLASSES = {
  f1: (metrics) => metrics.weightedFMeasure(),
  accuracy: ({ accuracy }) => accuracy,
  weightedPrecision: ({ weightedPrecision }) => weightedPrecision,
  weightedRecall: ({ weightedRecall }) => weightedRecall,
  weightedTruePositiveRate: ({ weightedRecall }) => weightedRecall,
  weightedFalsePositiveRate: ({ weightedFalsePositiveRate }) => weightedFalsePositiveRate,
  weightedFMeasure: (metrics, _, beta) => metrics.weightedFMeasure(beta),
  truePositiveRateByLabel: (metrics, label) => metrics.recall(label),
  falsePositiveRateByLabel: (metrics, label) => metrics.falsePositiveRate(label),
  precisionByLabel: (metrics, label) => metrics.precision(label),
  recallByLabel: (metrics, label) => metrics.recall(label),
  fMeasureByLabel: (metrics, label, beta) => metrics.fMeasure(label, beta),
  hammingLoss: ({ accuracy }) => 1 - accuracy,
} satisfies Record<string, (metrics: MulticlassMetrics, label: number, beta: number) => number>;

export class MulticlassClassificationEvaluator extends evaluator({
  predictionCol,
  probabilityCol,
  labelCol,
  weightCol,
  metricName: metricName({ ...OF_CLASSES, logLoss: null }),
  eps: float('For logLoss, probabilities are kept this far from 0 and 1.', 1e-15, between(0, 0.5)),
  metricLabel,
  beta: float('How much more recall counts than precision in an F-measure.', 1, POSITIVE),
}) {
  /** @internal */
  async measure(call: LibraryCall, dataset: DataFrame): Promise<number> {
    const name = this.getMetricName();
    if (name === 'logLoss') return logLoss(chancesOfLabels(call, dataset, this), this.getEps(), call);
    const metrics = await MulticlassMetrics.of(scoredRows(call, dataset, this, 'predictionCol'), call);
    return OF_CLASSES[name](metrics, this.getMetricLabel(), this.getBeta());
  }
}

export class BinaryClassificationEvaluator extends evaluator({
  rawPredictionCol,
  labelCol,
  weightCol,
  metricName: choice('What to measure.', ['areaUnderROC', 'areaUnderPR']),
  numBins: int('About how many points the curve has; 0 keeps them all.', 1000, atLeast(0)),
}) {
  /** @internal */
  async measure(call: LibraryCall, dataset: DataFrame): Promise<number> {
    const rows = scoredRows(call, dataset, this, 'rawPredictionCol');
    return (await BinaryClassificationMetrics.of(rows, this.getNumBins(), call))[this.getMetricName()];
  }
}

const OF_NUMBERS = {
  rmse: 'rootMeanSquaredError',
  mse: 'meanSquaredError',
  mae: 'meanAbsoluteError',
  r2: 'r2',
  var: 'explainedVariance',
} as const;

export class RegressionEvaluator extends evaluator({
  predictionCol,
  labelCol,
  weightCol,
  metricName: metricName(OF_NUMBERS),
  throughOrigin: flag('Whether r2 is for a model without an intercept.', false),
}) {
  /** @internal */
  async measure(call: LibraryCall, dataset: DataFrame): Promise<number> {
    const metrics = await RegressionMetrics.of(scoredRows(call, dataset, this, 'predictionCol'), call);
    const name = OF_NUMBERS[this.getMetricName()];
    return metrics[name === 'r2' && this.getThroughOrigin() ? 'r2ThroughOrigin' : name];
  }
}

/** The silhouette: from -1 to 1, how much nearer points are to their own cluster than to the next. */
export class ClusteringEvaluator extends evaluator({
  featuresCol,
  predictionCol,
  weightCol,
  metricName: choice('What to measure.', ['silhouette']),
  distanceMeasure: choice('What near means.', ['squaredEuclidean', 'cosine']),
}) {
  /** @internal */
  measure(call: LibraryCall, dataset: DataFrame): Promise<number> {
    return withPoints(call, dataset, { ...columnsOf(this), label: this.getPredictionCol() }, this, silhouette);
  }
}

const listsOf = (call: LibraryCall, dataset: DataFrame, stage: Evaluator): RDD<Lists> =>
  tuplesOf(call, dataset, stage, [
    [stage.getOrDefault('predictionCol'), 'numbers'],
    [stage.getOrDefault('labelCol'), 'numbers'],
  ]);

const OF_SETS = {
  f1Measure: (metrics) => metrics.f1Measure(),
  subsetAccuracy: ({ subsetAccuracy }) => subsetAccuracy,
  accuracy: ({ accuracy }) => accuracy,
  hammingLoss: ({ hammingLoss }) => hammingLoss,
  precision: (metrics) => metrics.precision(),
  recall: (metrics) => metrics.recall(),
  precisionByLabel: (metrics, label) => metrics.precision(label),
  recallByLabel: (metrics, label) => metrics.recall(label),
  f1MeasureByLabel: (metrics, label) => metrics.f1Measure(label),
  microPrecision: ({ microPrecision }) => microPrecision,
  microRecall: ({ microRecall }) => microRecall,
  microF1Measure: ({ microF1Measure }) => microF1Measure,
} satisfies Record<string, (metrics: MultilabelMetrics, label: number) => number>;

/** For rows that each have several labels. */
export class MultilabelClassificationEvaluator extends evaluator({
  predictionCol,
  labelCol,
  metricName: metricName(OF_SETS),
  metricLabel,
}) {
  /** @internal */
  async measure(call: LibraryCall, dataset: DataFrame): Promise<number> {
    const metrics = await MultilabelMetrics.of(listsOf(call, dataset, this), call);
    return OF_SETS[this.getMetricName()](metrics, this.getMetricLabel());
  }
}

const OF_RANKINGS = {
  meanAveragePrecision: ({ meanAveragePrecision }) => meanAveragePrecision,
  meanAveragePrecisionAtK: (metrics, k) => metrics.meanAveragePrecisionAt(k),
  precisionAtK: (metrics, k) => metrics.precisionAt(k),
  ndcgAtK: (metrics, k) => metrics.ndcgAt(k),
  recallAtK: (metrics, k) => metrics.recallAt(k),
} satisfies Record<string, (metrics: RankingMetrics, k: number) => Promise<number>>;

/** For lists of recommendations, best first. */
export class RankingEvaluator extends evaluator({
  predictionCol,
  labelCol,
  metricName: metricName(OF_RANKINGS),
  k: int('How many of the first predictions count.', 10, atLeast(1)),
}) {
  /** @internal */
  measure(call: LibraryCall, dataset: DataFrame): Promise<number> {
    return OF_RANKINGS[this.getMetricName()](new RankingMetrics(listsOf(call, dataset, this), call), this.getK());
  }
}

registerClasses({
  MultilabelClassificationEvaluator,
  RankingEvaluator,
  MulticlassClassificationEvaluator,
  BinaryClassificationEvaluator,
  RegressionEvaluator,
  ClusteringEvaluator,
});
