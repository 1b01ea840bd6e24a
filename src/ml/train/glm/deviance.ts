// How well a generalized linear model fits some rows.
import type { Block } from '../../data/block.ts';
import type { Instances } from '../../data/instances.ts';
import { pass } from '../../data/tasks.ts';
import { addTo, dot, sum, zeros } from '../../linalg/arrays.ts';
import type { LinearFit } from '../standardised.ts';
import { resolve } from './families.ts';
import { linearised, linearPredictions, type GlmOptions } from './reweighting.ts';

const sumsOfFit = pass(
  'deviance',
  (block: Block, { options, fit, dispersion = 1 }: { options: GlmOptions; fit: LinearFit; dispersion?: number }) => {
    const [model, sums, { labels, weights }] = [resolve(options), linearPredictions(block, fit), block];
    const [means, straight] = [sums.map((each) => model.project(model.unlink(each))), linearised(block, sums, model)];
    return [
      dot(
        weights,
        labels.map((y, row) => model.deviance(y, means[row])),
      ),
      dot(
        weights,
        labels.map((y, row) => (y - means[row]) ** 2 / model.variance(means[row])),
      ),
      sum(labels.map((y, row) => model.logLikelihood?.(y, means[row], weights[row], dispersion) ?? NaN)),
      dot(weights, labels),
      dot(straight.weights, straight.labels),
      sum(straight.weights),
    ];
  },
  addTo,
);

async function measure(data: Instances, options: GlmOptions, fit: LinearFit, dispersion?: number) {
  const [deviance, pearson, logLikelihood, labels, pull, resistance] = await data.run(sumsOfFit, {
    options,
    fit,
    dispersion,
  });
  return { deviance, pearson, logLikelihood, meanLabel: labels / data.weight, betterIntercept: pull / resistance };
}

/** The deviance of the best model that has no features. Only offsets make that take more than one try. */
async function nullDeviance(data: Instances, options: GlmOptions, meanLabel: number): Promise<number> {
  let intercept = options.fitIntercept ? resolve(options).link(meanLabel) : 0;
  for (let round = 0; ; round++) {
    const found = await measure(data, options, { weights: [zeros(data.size)], intercepts: [intercept], history: [] });
    const isBest = !options.fitIntercept || !(Math.abs(found.betterIntercept - intercept) > 1e-10);
    if (isBest || round >= options.maxIter) return found.deviance;
    intercept = found.betterIntercept;
  }
}

export interface Goodness {
  rows: number;
  deviance: number;
  nullDeviance: number;
  dispersion: number;
  /** NaN for a family whose likelihood has no closed form. */
  aic: number;
}

export async function goodnessOf(data: Instances, options: GlmOptions, fit: LinearFit): Promise<Goodness> {
  const [family, rank] = [resolve(options), data.size + Number(options.fitIntercept)];
  const { deviance, pearson, meanLabel } = await measure(data, options, fit);
  const likeliest = deviance / (family.variance(2) === 1 ? data.rows : data.weight);
  const { logLikelihood } = await measure(data, options, fit, likeliest);
  return {
    rows: data.rows,
    deviance,
    nullDeviance: await nullDeviance(data, options, meanLabel),
    dispersion: hasDispersion(options) ? pearson / (data.rows - rank) : 1,
    aic: 2 * (rank + Number(family.hasDispersion) - logLikelihood),
  };
}

/** Spark estimates that of any Tweedie family, even the one that is Poisson's. */
export const hasDispersion = (options: GlmOptions): boolean =>
  options.family.toLowerCase() === 'tweedie' || resolve(options).hasDispersion;
