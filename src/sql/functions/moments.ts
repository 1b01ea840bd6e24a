// Spread, shape and correlation. The states hold sums about the running mean, which keep their precision far from zero.
import { ansiError } from '../errors.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { call, type Syntax } from '../expressions/syntax.ts';
import { DOUBLE, field, structOf, VOID, type DataType } from '../types/data-type.ts';
import { family, folding, type Declaration } from './declaration.ts';

/** `m2`, `m3` and `m4` sum those powers of the distance from the mean. */
type Moments = [n: number, mean: number, m2: number, m3: number, m4: number];
/** `xy`, `xx` and `yy` sum those products of the distances from the means. */
type CoMoments = [n: number, xMean: number, yMean: number, xy: number, xx: number, yy: number];

const doubles = (names: string): DataType => structOf(names.split(' ').map((name) => field(name, DOUBLE)));

function addValue(state: Moments, value: number): Moments {
  const delta = value - state[1];
  const share = delta / ++state[0];
  state[1] += share;
  state[2] += delta * (delta - share);
  state[3] = state[3] - 3 * share * state[2] + delta * (delta * delta - share * share);
  state[4] =
    state[4] -
    4 * share * state[3] -
    6 * (share * share) * state[2] +
    delta * (delta * (delta * delta) - share * (share * share));
  return state;
}

function mergeMoments([n, mean, m2, m3, m4]: Moments, [k, otherMean, o2, o3, o4]: Moments): Moments {
  const delta = otherMean - mean;
  const share = n + k === 0 ? 0 : delta / (n + k);
  return [
    n + k,
    mean + share * k,
    m2 + o2 + delta * share * n * k,
    m3 + o3 + share * share * delta * n * k * (n - k) + 3 * share * (n * o2 - k * m2),
    m4 +
      o4 +
      share * share * share * delta * n * k * (n * n - n * k + k * k) +
      6 * share * share * (n * n * o2 + k * k * m2) +
      4 * share * (n * o3 - k * m3),
  ];
}

function addPair(state: CoMoments, x: number, y: number): CoMoments {
  const n = ++state[0];
  const dx = x - state[1];
  const dy = y - state[2];
  state[1] += dx / n;
  state[2] += dy / n;
  state[3] += dx * (y - state[2]);
  state[4] += dx * (x - state[1]);
  state[5] += dy * (y - state[2]);
  return state;
}

function mergeCoMoments([n, xMean, yMean, xy, xx, yy]: CoMoments, other: CoMoments): CoMoments {
  const [k, dx, dy] = [other[0], other[1] - xMean, other[2] - yMean];
  const [xShare, yShare] = n + k === 0 ? [0, 0] : [dx / (n + k), dy / (n + k)];
  return [
    n + k,
    xMean + xShare * k,
    yMean + yShare * k,
    xy + other[3] + dx * yShare * n * k,
    xx + other[4] + dx * xShare * n * k,
    yy + other[5] + dy * yShare * n * k,
  ];
}

/** The result is NULL for fewer than `least` values. */
function ofValues(
  help: string,
  least: number,
  result: (state: Moments) => number | null,
  aliases?: string,
): Declaration {
  return {
    help,
    aliases,
    signature: 'col',
    takes: [DOUBLE],
    fold: () =>
      folding<Moments>({
        zero: () => [0, 0, 0, 0, 0],
        add: addValue,
        merge: mergeMoments,
        result: (state) => (state[0] < least ? null : result(state)),
        stateType: doubles('n avg m2 m3 m4'),
      }),
  };
}

function ofPairs(
  help: string,
  least: number,
  result: (state: CoMoments, ansi: boolean) => number | null,
  isYFirst = false,
): Declaration {
  return {
    help,
    signature: isYFirst ? 'y, x' : 'col1, col2',
    takes: [DOUBLE],
    fold: ({ ansi }) =>
      folding<CoMoments>({
        zero: () => [0, 0, 0, 0, 0, 0],
        add: isYFirst ? (state, y: number, x: number) => addPair(state, x, y) : addPair,
        merge: mergeCoMoments,
        result: (state) => (state[0] < least ? null : result(state, ansi)),
        stateType: doubles('n xAvg yAvg ck xMk yMk'),
      }),
  };
}

function correlation([, , , xy, xx, yy]: CoMoments, ansi: boolean): number | null {
  if (xx * yy !== 0) return xy / Math.sqrt(xx * yy);
  if (ansi)
    throw ansiError(
      'ArithmeticException',
      'DIVIDE_BY_ZERO',
      'Division by zero: a column that never varies has no correlation.',
    );
  return null;
}

const regression = (help: string, result: (state: CoMoments) => number | null): Declaration =>
  ofPairs(help, 1, result, true);

/** The value in rows where both of a pair are present. */
const paired = (value: Expr, other: Expr): Syntax => call('if', call('isnull', other), literal(null, VOID), value);
const Y_AND_X = { signature: 'y, x', takes: ['numeric' as const] };

export const MOMENTS = family({
  var_samp: ofValues('The sample variance.', 2, ([n, , m2]) => m2 / (n - 1), 'variance'),
  var_pop: ofValues('The population variance.', 1, ([n, , m2]) => m2 / n),
  stddev_samp: ofValues('The sample standard deviation.', 2, ([n, , m2]) => Math.sqrt(m2 / (n - 1)), 'stddev std'),
  stddev_pop: ofValues('The population standard deviation.', 1, ([n, , m2]) => Math.sqrt(m2 / n)),
  skewness: ofValues('How lopsided the values are.', 1, ([n, , m2, m3]) =>
    m2 === 0 ? null : (Math.sqrt(n) * m3) / Math.sqrt(m2 * m2 * m2),
  ),
  kurtosis: ofValues("How heavy the tails are, beyond a normal distribution's.", 1, ([n, , m2, , m4]) =>
    m2 === 0 ? null : (n * m4) / (m2 * m2) - 3,
  ),
  covar_samp: ofPairs('The sample covariance.', 2, ([n, , , xy]) => xy / (n - 1)),
  covar_pop: ofPairs('The population covariance.', 1, ([n, , , xy]) => xy / n),
  corr: ofPairs("Pearson's correlation.", 2, correlation),
  regr_slope: regression('The slope of the least-squares line.', ([, , , xy, xx]) => (xx === 0 ? null : xy / xx)),
  regr_intercept: regression('The intercept of the least-squares line.', ([, x, y, xy, xx]) =>
    xx === 0 ? null : y - (xy / xx) * x,
  ),
  regr_r2: regression('The share of the variance that the least-squares line explains.', ([, , , xy, xx, yy]) =>
    xx === 0 ? null : yy === 0 ? 1 : (xy * xy) / (xx * yy),
  ),
  regr_sxy: regression('The sum of the products of the distances from the means.', (state) => state[3]),
  regr_sxx: regression('The sum of the squared distances of x from its mean.', (state) => state[4]),
  regr_syy: regression('The sum of the squared distances of y from its mean.', (state) => state[5]),
  regr_count: {
    ...Y_AND_X,
    help: 'The number of rows that have both values.',
    rewrite: (args) => call('count', ...args),
  },
  regr_avgx: {
    ...Y_AND_X,
    help: 'The mean of x, in the rows that have both values.',
    rewrite: ([y, x]) => call('avg', paired(x, y)),
  },
  regr_avgy: {
    ...Y_AND_X,
    help: 'The mean of y, in the rows that have both values.',
    rewrite: ([y, x]) => call('avg', paired(y, x)),
  },
});
