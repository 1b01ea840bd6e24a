import type { LibraryCall } from '../../rdd/library-call.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { inputOf, type NewColumn, type Schema } from '../pipeline/columns.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { choice, float, oneOf, text, type Rule } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { hint, LINEAR, maxIter, PREDICTOR, regParam, tol } from '../pipeline/shared-params.ts';
import { estimator, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { FAMILIES, LINKS, resolve } from '../train/glm/families.ts';
import { trainGlm } from '../train/glm/reweighting.ts';
import type { LinearFit } from '../train/standardised.ts';
import { GeneralizedLinearRegressionSummary } from './generalized-summary.ts';
import { fromFeatures } from './predictions.ts';
import { regressionModel } from './predictors.ts';

function inAnyCase(names: string[]): Rule<string> {
  const { wanted, test } = oneOf(names);
  return { wanted, test: (name) => test(name.toLowerCase()) };
}

const PARAMS = {
  ...PREDICTOR,
  family: text('How labels scatter about their mean.', 'gaussian', inAnyCase([...Object.keys(FAMILIES), 'tweedie'])),
  link: text(
    "The function of the mean that is linear. By default the family's usual one.",
    undefined,
    inAnyCase(Object.keys(LINKS)),
  ),
  variancePower: float('For tweedie, the power of the mean that gives the variance.', 0, {
    wanted: '0, or at least 1',
    test: (power) => power === 0 || power >= 1,
  }),
  linkPower: float('For tweedie, the power of the mean that is linear. By default 1 - variancePower.'),
  offsetCol: text("A column that is added to each row's weighted sum."),
  linkPredictionCol: text('The column of weighted sums, if one is wanted.'),
  solver: choice('How it is fitted.', ['irls']),
  fitIntercept: LINEAR.fitIntercept,
  regParam: regParam(0),
  maxIter: maxIter(25),
  tol: tol(1e-6),
  aggregationDepth: hint(2),
};

/** Linear regression for labels that are counts, shares or amounts, through a family and a link. */
export class GeneralizedLinearRegression extends estimator(PARAMS)<GeneralizedLinearRegressionModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<GeneralizedLinearRegressionModel> {
    const columns = { ...columnsOf(this), extra: this.settings.offsetCol || undefined };
    const { variances, iterations, ...fit } = await withInstances(call, dataset, columns, (data) =>
      trainGlm(data, this.settings),
    );
    const model = this.bequeath(new GeneralizedLinearRegressionModel(fit));
    return model.withSummary(
      new GeneralizedLinearRegressionSummary(model, dataset as DataFrame, { variances, iterations }),
    );
  }
}

export class GeneralizedLinearRegressionModel extends regressionModel(PARAMS)<LinearFit> {
  readonly coefficients = new DenseVector(this.state.weights[0]);
  readonly intercept = this.state.intercepts[0];
  readonly numFeatures = this.coefficients.size;

  get summary(): GeneralizedLinearRegressionSummary {
    return this.trainingSummary as GeneralizedLinearRegressionSummary;
  }

  evaluate(dataset: DataFrame): GeneralizedLinearRegressionSummary {
    return new GeneralizedLinearRegressionSummary(this, dataset);
  }

  /** @internal */
  override get facts(): object {
    const { family, link } = this.settings;
    return { family, link: link ?? resolve(this.settings).links[0], ...super.facts };
  }

  /** @internal */
  estimate(features: Vector): number {
    const { project, unlink } = resolve(this.settings);
    return project(unlink(this.weigh(features)));
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const [{ project, unlink }, { offsetCol }] = [resolve(this.settings), this.settings];
    const offsets = offsetCol ? [inputOf(this, schema, offsetCol, 'number')] : [];
    const ofSum = (param: string, f: (sum: number) => number): NewColumn[] =>
      fromFeatures(this, schema, param, { dataType: DOUBLE }, (features) => this.weigh(features)).map((column) => ({
        ...column,
        inputs: [...column.inputs, ...offsets],
        compute: (features: never, offset = 0) => f(Number(column.compute(features)) + offset),
      }));
    return [...ofSum('linkPredictionCol', (sum) => sum), ...ofSum('predictionCol', (sum) => project(unlink(sum)))];
  }

  private weigh(features: Vector): number {
    return features.dot(this.coefficients) + this.intercept;
  }
}

registerClasses({ GeneralizedLinearRegression, GeneralizedLinearRegressionModel });
