// How a model does on some data. Each figure is a promise, since the first that is asked for runs jobs.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { DOUBLE, field } from '../../sql/types/data-type.ts';
import { BinaryClassificationMetrics } from '../metrics/binary.ts';
import { MulticlassMetrics } from '../metrics/multiclass.ts';
import { RegressionMetrics } from '../metrics/regression.ts';
import { inputOf } from '../pipeline/columns.ts';
import { callOn, frameOf, schemaOf, selectDifference, type DataFrame } from '../pipeline/frames.ts';
import type { Transformer } from '../pipeline/stages.ts';
import { studentTails } from '../stat/special-functions.ts';
import { scoredRows } from './scored-rows.ts';

function once<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

export class Summary {
  /** The objective at the start and after each iteration. */
  readonly objectiveHistory: number[];
  /** @internal */
  readonly model: Transformer;
  readonly #predictions: () => DataFrame;

  /** @internal */
  constructor(model: Transformer, dataset: DataFrame, objectiveHistory: number[] = []) {
    this.model = model.copy();
    this.objectiveHistory = objectiveHistory;
    this.#predictions = once(() => this.model.transform(dataset));
  }

  get predictions(): DataFrame {
    return this.#predictions();
  }

  get totalIterations(): number {
    return this.objectiveHistory.length - 1;
  }

  get featuresCol(): string {
    return this.model.getOrDefault('featuresCol');
  }

  get labelCol(): string {
    return this.model.getOrDefault('labelCol');
  }

  get predictionCol(): string {
    return this.model.getOrDefault('predictionCol');
  }

  /** @internal The metrics' arguments. */
  protected scored(param = 'predictionCol') {
    const call = callOn(this.predictions, 'summary');
    return { call, rows: scoredRows(call, this.predictions, this.model, param) };
  }
}

export class ClassificationSummary extends Summary {
  readonly #classes = once(() => {
    const { rows, call } = this.scored();
    return MulticlassMetrics.of(rows, call);
  });

  readonly #curves = once(() => {
    if (Reflect.get(this.model, 'numClasses') > 2) throw new SparkError(errors.curvesNeedTwoClasses());
    const { rows, call } = this.scored(this.model.hasParam('probabilityCol') ? 'probabilityCol' : 'rawPredictionCol');
    return BinaryClassificationMetrics.of(rows, 1000, call);
  });

  get labels(): Promise<number[]> {
    return this.#classes().then(({ labels }) => labels);
  }

  get accuracy(): Promise<number> {
    return this.#classes().then(({ accuracy }) => accuracy);
  }

  get weightedPrecision(): Promise<number> {
    return this.#classes().then(({ weightedPrecision }) => weightedPrecision);
  }

  get weightedRecall(): Promise<number> {
    return this.#classes().then(({ weightedRecall }) => weightedRecall);
  }

  get weightedTruePositiveRate(): Promise<number> {
    return this.weightedRecall;
  }

  get weightedFalsePositiveRate(): Promise<number> {
    return this.#classes().then(({ weightedFalsePositiveRate }) => weightedFalsePositiveRate);
  }

  async weightedFMeasure(beta = 1): Promise<number> {
    return (await this.#classes()).weightedFMeasure(beta);
  }

  get precisionByLabel(): Promise<number[]> {
    return this.#byLabel((metrics, label) => metrics.precision(label));
  }

  get recallByLabel(): Promise<number[]> {
    return this.#byLabel((metrics, label) => metrics.recall(label));
  }

  get truePositiveRateByLabel(): Promise<number[]> {
    return this.recallByLabel;
  }

  get falsePositiveRateByLabel(): Promise<number[]> {
    return this.#byLabel((metrics, label) => metrics.falsePositiveRate(label));
  }

  fMeasureByLabel(beta = 1): Promise<number[]> {
    return this.#byLabel((metrics, label) => metrics.fMeasure(label, beta));
  }

  get areaUnderROC(): Promise<number> {
    return this.#curves().then(({ areaUnderROC }) => areaUnderROC);
  }

  get roc(): Promise<DataFrame> {
    return this.#curve('roc', 'FPR', 'TPR');
  }

  get pr(): Promise<DataFrame> {
    return this.#curve('pr', 'recall', 'precision');
  }

  get fMeasureByThreshold(): Promise<DataFrame> {
    return this.#curve('fMeasureByThreshold', 'threshold', 'F-Measure');
  }

  get precisionByThreshold(): Promise<DataFrame> {
    return this.#curve('precisionByThreshold', 'threshold', 'precision');
  }

  get recallByThreshold(): Promise<DataFrame> {
    return this.#curve('recallByThreshold', 'threshold', 'recall');
  }

  async #byLabel(metric: (metrics: MulticlassMetrics, label: number) => number): Promise<number[]> {
    const metrics = await this.#classes();
    return metrics.labels.map((label) => metric(metrics, label));
  }

  async #curve(
    name: Exclude<keyof BinaryClassificationMetrics, `area${string}`>,
    ...columns: string[]
  ): Promise<DataFrame> {
    return frameOf(
      (await this.#curves())[name],
      columns.map((column) => field(column, DOUBLE, false)),
    );
  }
}

export class RegressionSummary extends Summary {
  /** @internal The coefficients and then any intercept, and their variances where the solution was exact. */
  estimates: { values: number[]; variances?: number[] } = { values: [] };

  readonly #errors = once(() => {
    const { rows, call } = this.scored();
    return RegressionMetrics.of(rows, call);
  });

  get numInstances(): Promise<number> {
    return this.#errors().then(({ count }) => count);
  }

  get degreesOfFreedom(): Promise<number> {
    return this.numInstances.then((count) => count - this.estimates.values.length);
  }

  get meanSquaredError(): Promise<number> {
    return this.#errors().then(({ meanSquaredError }) => meanSquaredError);
  }

  get rootMeanSquaredError(): Promise<number> {
    return this.meanSquaredError.then(Math.sqrt);
  }

  get meanAbsoluteError(): Promise<number> {
    return this.#errors().then(({ meanAbsoluteError }) => meanAbsoluteError);
  }

  get explainedVariance(): Promise<number> {
    return this.#errors().then(({ explainedVariance }) => explainedVariance);
  }

  get r2(): Promise<number> {
    return this.#errors().then((errors) => (this.#hasIntercept ? errors.r2 : errors.r2ThroughOrigin));
  }

  get r2adj(): Promise<number> {
    return Promise.all([this.r2, this.numInstances, this.degreesOfFreedom]).then(
      ([r2, count, freedom]) => 1 - ((1 - r2) * (count - Number(this.#hasIntercept))) / freedom,
    );
  }

  /** Each row's label less its prediction. */
  get residuals(): DataFrame {
    const inputs = [this.labelCol, this.predictionCol].map((name) =>
      inputOf(this.model, schemaOf(this.predictions), name, 'number'),
    );
    return selectDifference(this.predictions, inputs, 'residuals');
  }

  /** The intercept's is last, here and in `tValues` and `pValues`. */
  get coefficientStandardErrors(): Promise<number[]> {
    const { variances } = this.estimates;
    if (!variances)
      throw new SparkError('Only an exact fit, with no L1 penalty and no dependent features, has standard errors.');
    return Promise.all([this.#errors(), this.degreesOfFreedom]).then(([{ meanSquaredError, weight }, freedom]) =>
      variances.map((variance) => Math.sqrt((variance * meanSquaredError * weight) / freedom)),
    );
  }

  get tValues(): Promise<number[]> {
    return this.coefficientStandardErrors.then((errors) =>
      errors.map((error, at) => this.estimates.values[at] / error),
    );
  }

  get pValues(): Promise<number[]> {
    return Promise.all([this.tValues, this.degreesOfFreedom]).then(([all, freedom]) =>
      all.map((t) => studentTails(t, freedom)),
    );
  }

  get #hasIntercept(): boolean {
    return this.model.getOrDefault('fitIntercept');
  }
}
