import { message } from '../../engine/events/message.ts';
import type { Passable } from '../data/instances.ts';
import { addTo, dot, tabulate, zeros } from '../linalg/arrays.ts';
import { factorise, multiplySymmetric, substitute, triangleAt, triangleSize } from '../linalg/cholesky.ts';
import { minimise, type Minimum } from '../optimize/lbfgs.ts';
import { deviationOf, moments } from '../stat/moments.ts';
import { MOST_COLUMNS, products } from '../stat/products.ts';
import { Standardised, toLinearFit, withL2, type LinearFit, type LinearOptions } from './standardised.ts';

/** With more varying features than this, iterating costs less than the normal equations. */
const MOST_SOLVED = 1000;

export interface LeastSquaresFit extends LinearFit {
  /** The variance of each coefficient and then the intercept, per unit of noise. Only an exact solution has them. */
  variances?: number[];
}

interface Problem {
  data: Passable;
  /** The sum of the rows' weights. */
  weight: number;
  space: Standardised;
  options: LinearOptions;
  /** The label's scale, and what is subtracted from it. */
  unit: number;
  offset: number;
}

/** The mean products of the standardised features with each other and with the label, and the label's with itself. */
async function normalEquations({ data, weight, space, unit, offset }: Problem) {
  const count = space.columns.length;
  const scales = [...space.scales, unit];
  const all = await data.run(products, { columns: [...space.columns, data.size], centre: [...space.centre, offset] });
  for (let i = 0; i <= count; i++) for (let j = 0; j <= i; j++) all[triangleAt(i, j)] /= weight * scales[i] * scales[j];
  return { a: all.subarray(0, triangleSize(count)), b: all.subarray(triangleSize(count), -1), c: all[all.length - 1] };
}

function variancesOf({ data, weight, space, options }: Problem, factor: Float64Array): number[] {
  const { columns, scales, centre } = space;
  const spreadOf = (direction: Float64Array) => dot(direction, substitute(factor, direction.slice())) / weight;
  const variances = tabulate(data.size, () => NaN);
  columns.forEach((j, at) => {
    variances[j] = spreadOf(new Float64Array(columns.length).fill(1 / scales[at], at, at + 1));
  });
  const ofIntercept = 1 / weight + spreadOf(Float64Array.from(centre, (mean, at) => mean / scales[at]));
  return options.fitIntercept ? [...variances, ofIntercept] : variances;
}

/** One job sums the equations. With an L1 penalty, or no single solution, the driver then iterates on them. */
async function solveNormal(problem: Problem): Promise<Minimum & { variances?: number[] }> {
  const { data, space, options, unit, offset } = problem;
  const { a, b, c } = await normalEquations(problem);
  const { l1, l2 } = space.penalties(unit);
  const withIntercept = (x: Float64Array): Float64Array => Float64Array.from([...x, offset / unit]);
  const factor = a.slice();
  b.forEach((_, j) => (factor[triangleAt(j, j)] += l2[j]));
  if (!l1 && factorise(factor, b.length)) {
    return { x: withIntercept(substitute(factor, b.slice())), history: [0], variances: variancesOf(problem, factor) };
  }
  const objective = withL2(l2, async (x) => {
    const product = multiplySymmetric(a, x);
    return { value: c / 2 - dot(b, x) + dot(x, product) / 2, gradient: addTo(product, b, -1) };
  });
  const endRound = data.call.iterate(message('iterations.linearRegression'), message('iterations.loss'));
  const { x, history } = await minimise(objective, new Float64Array(b.length), {
    ...options,
    l1: l1?.slice(0, -1),
    endRound,
  });
  return { x: withIntercept(x), history };
}

function solveByGradient({ data, space, options, unit, offset }: Problem): Promise<Minimum> {
  return minimise(space.objective(data, 'squared', unit), space.start([offset / unit]), {
    ...options,
    l1: space.penalties(unit).l1,
    endRound: data.call.iterate(message('iterations.linearRegression'), message('iterations.loss')),
  });
}

/** As in Spark, the normal equations scale by the population's deviations, and L-BFGS by the sample's. */
export async function trainLeastSquares(
  data: Passable,
  options: LinearOptions & { solver: string; keepsLabelScale?: boolean },
): Promise<LeastSquaresFit> {
  const summary = await data.run(moments, null);
  const { weight } = summary;
  const isNormal = options.solver !== 'l-bfgs' && data.size <= MOST_COLUMNS;
  const deviation = isNormal ? summary.spread.map((squares) => Math.sqrt(squares / weight)) : deviationOf(summary);
  const [labelMean, labelDeviation] = [summary.mean[data.size], deviation[data.size]];
  const offset = options.fitIntercept ? labelMean : 0;
  if (labelDeviation === 0 && labelMean === offset)
    return { weights: [zeros(data.size)], intercepts: [offset], history: [0] };

  const space = new Standardised(summary.mean, deviation, options);
  const unit = options.keepsLabelScale ? 1 : labelDeviation || Math.abs(labelMean);
  const problem = { data, weight, space, options, unit, offset };
  const solve = isNormal && space.columns.length <= MOST_SOLVED ? solveNormal : solveByGradient;
  const { x, history, ...exact } = await solve(problem);
  return { ...toLinearFit(space.toCoefficients(x, problem.unit), data.size, history), ...exact };
}
