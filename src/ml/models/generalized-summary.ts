import { SparkError } from '../../engine/spark-error.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { slotsOf } from '../pipeline/attributes.ts';
import { inputOf, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { registerClasses } from '../pipeline/params.ts';
import { asCall, model, type Model } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { normalBelow, studentTails } from '../stat/special-functions.ts';
import { goodnessOf, hasDispersion, type Goodness } from '../train/glm/deviance.ts';
import { resolve, type Family, type Link } from '../train/glm/families.ts';
import type { GlmOptions } from '../train/glm/reweighting.ts';
import type { LinearFit } from '../train/standardised.ts';
import { Summary } from './summaries.ts';

type Glm = Model<LinearFit> & { settings: GlmOptions & { offsetCol?: string; weightCol?: string } };
type Residual = (assumed: Family & Link, label: number, mean: number, weight: number) => number;

const RESIDUALS: Record<string, Residual> = {
  deviance: ({ deviance }, y, mean, weight) => (y > mean ? 1 : -1) * Math.sqrt(Math.max(0, weight * deviance(y, mean))),
  pearson: ({ variance }, y, mean, weight) => (y - mean) * Math.sqrt(weight / variance(mean)),
  working: ({ slope }, y, mean) => (y - mean) * slope(mean),
  response: (_, y, mean) => y - mean,
};

class Residuals extends model({})<{ options: GlmOptions; kind: string; names: string[] }> {
  override columns(schema: Schema): NewColumn[] {
    const [{ kind, names }, assumed] = [this.state, resolve(this.state.options)];
    const compute = (label: number, mean: number, weight = 1): number => RESIDUALS[kind](assumed, label, mean, weight);
    const inputs = names.map((name) => inputOf(this, schema, name, 'number'));
    return [{ name: `${kind}Residuals`, dataType: DOUBLE, inputs, compute }];
  }
}

/** Each figure is a promise, since the first that is asked for runs jobs. */
export class GeneralizedLinearRegressionSummary extends Summary {
  /** @internal */
  declare readonly model: Glm;
  readonly solver = 'irls';
  /** Only a summary of training has it. */
  readonly numIterations?: number;
  readonly #variances?: number[];
  #measured?: Promise<Goodness>;

  /** @internal */
  constructor(fitted: Glm, dataset: DataFrame, training?: { variances?: number[]; iterations: number }) {
    super(fitted, dataset);
    [this.#variances, this.numIterations] = [training?.variances, training?.iterations];
  }

  /** The number of coefficients, with any intercept. */
  get rank(): number {
    return this.#estimates.length;
  }

  get numInstances(): Promise<number> {
    return this.#goodness.then(({ rows }) => rows);
  }

  get degreesOfFreedom(): Promise<number> {
    return this.numInstances.then((rows) => rows - this.rank);
  }

  get residualDegreeOfFreedom(): Promise<number> {
    return this.degreesOfFreedom;
  }

  get residualDegreeOfFreedomNull(): Promise<number> {
    return this.numInstances.then((rows) => rows - Number(this.model.settings.fitIntercept));
  }

  get deviance(): Promise<number> {
    return this.#goodness.then(({ deviance }) => deviance);
  }

  /** The deviance of a model with no features. */
  get nullDeviance(): Promise<number> {
    return this.#goodness.then(({ nullDeviance }) => nullDeviance);
  }

  get dispersion(): Promise<number> {
    return this.#goodness.then(({ dispersion }) => dispersion);
  }

  /** Akaike's information criterion. */
  get aic(): Promise<number> {
    if (!resolve(this.model.settings).logLikelihood) throw new SparkError('No AIC available for the tweedie family');
    return this.#goodness.then(({ aic }) => aic);
  }

  /** The intercept's is last, here and in `tValues` and `pValues`. */
  get coefficientStandardErrors(): Promise<number[]> {
    const variances = this.#variances;
    if (!variances) throw new SparkError('Only the summary of a fit with no dependent features has standard errors.');
    return this.dispersion.then((dispersion) => variances.map((variance) => Math.sqrt(variance * dispersion)));
  }

  get tValues(): Promise<number[]> {
    return this.coefficientStandardErrors.then((errors) => errors.map((error, at) => this.#estimates[at] / error));
  }

  get pValues(): Promise<number[]> {
    return Promise.all([this.tValues, this.degreesOfFreedom]).then(([all, freedom]) =>
      all.map((t) => (hasDispersion(this.model.settings) ? studentTails(t, freedom) : 2 * normalBelow(-Math.abs(t)))),
    );
  }

  /** The type is deviance, pearson, working or response. */
  residuals(residualsType = 'deviance'): DataFrame {
    const [kind, options] = [residualsType.toLowerCase(), this.model.settings];
    if (!Object.hasOwn(RESIDUALS, kind))
      throw new SparkError(`There are no ${residualsType} residuals. Use ${Object.keys(RESIDUALS).join(', ')}.`);
    const names = [this.labelCol, this.predictionCol, ...(options.weightCol ? [options.weightCol] : [])];
    return new Residuals({ options, kind, names }).transform(this.predictions).select(`${kind}Residuals`);
  }

  /** The table of coefficients, and the figures of the fit, as R prints them. Python's `print` gives this. */
  async describe(): Promise<string> {
    const [{ family, fitIntercept }, { featuresCol, rank }] = [this.model.settings, this];
    const slots = slotsOf(inputOf(this.model, schemaOf(this.predictions), featuresCol, 'vector', 'numbers'));
    const figures = [this.#estimates, await this.coefficientStandardErrors, await this.tValues, await this.pValues];
    const rows = this.#estimates.map((_, at) => [
      fitIntercept && at === rank - 1 ? '(Intercept)' : (slots.get(at)?.name ?? `${featuresCol}_${at}`),
      ...figures.map((column) => column[at].toFixed(4)),
    ]);
    const table = [
      ['Feature', 'Estimate', 'Std Error', 'T Value', 'P Value'],
      ...rows.splice(rank - Number(fitIntercept)),
      ...rows,
    ];
    const width = (column: number): number => Math.max(...table.map((row) => row[column].length));
    const { rows: count, deviance, nullDeviance, dispersion, aic } = await this.#goodness;
    const deviances = [`Null deviance: ${nullDeviance.toFixed(4)}`, `Residual deviance: ${deviance.toFixed(4)}`];
    return [
      'Coefficients:',
      ...table.map((row) => row.map((cell, column) => cell.padStart(width(column))).join(' ')),
      `\n(Dispersion parameter for ${family.toLowerCase()} family taken to be ${dispersion.toFixed(4)})`,
      ...deviances.map((line) => `${line.padStart(deviances[1].length)} on ${count - rank} degrees of freedom`),
      ...(family.toLowerCase() === 'tweedie' ? [] : [`AIC: ${aic.toFixed(4)}`]),
    ].join('\n');
  }

  get #estimates(): number[] {
    const { weights, intercepts } = this.model.state;
    return [...weights[0], ...(this.model.settings.fitIntercept ? intercepts : [])];
  }

  get #goodness(): Promise<Goodness> {
    const { model: fitted, predictions } = this;
    const columns = { ...columnsOf(fitted), extra: fitted.settings.offsetCol || undefined };
    return (this.#measured ??= asCall(predictions, 'summary', (call) =>
      withInstances(call, predictions, columns, (data) => goodnessOf(data, fitted.settings, fitted.state)),
    ));
  }
}

registerClasses({ Residuals });
