// The few special functions that tests and LDA need, to about 13 digits.

/** By Stirling's series, after stepping up to where that is exact enough. */
export function logGamma(x: number): number {
  let product = 1;
  for (; x < 15; x++) product *= x;
  const r = 1 / (x * x);
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - Math.log(product);
}

export function digamma(x: number): number {
  let steps = 0;
  for (; x < 10; x++) steps += 1 / x;
  const r = 1 / (x * x);
  return Math.log(x) - 0.5 / x - r * (1 / 12 - r * (1 / 120 - r * (1 / 252 - r * (1 / 240 - r / 132)))) - steps;
}

export function trigamma(x: number): number {
  let steps = 0;
  for (; x < 10; x++) steps += 1 / (x * x);
  const r = 1 / (x * x);
  return steps + 1 / x + r / 2 + (r / x) * (1 / 6 - r * (1 / 30 - r * (1 / 42 - r / 30)));
}

/** first + a₁ / (b₁ + a₂ / (b₂ + …)), by Lentz's method. */
function continuedFraction(first: number, term: (n: number) => [a: number, b: number]): number {
  const nonzero = (x: number): number => x || 1e-300;
  let [value, c, d] = [nonzero(first), nonzero(first), 0];
  for (let n = 1; n < 100_000; n++) {
    const [a, b] = term(n);
    d = 1 / nonzero(b + a * d);
    c = nonzero(b + a / c);
    value *= c * d;
    if (!(Math.abs(c * d - 1) > 1e-15)) break;
  }
  return value;
}

/** The regularised upper incomplete gamma function. */
function upperGamma(a: number, x: number): number {
  if (x === Infinity) return 0;
  const scale = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x >= a + 1) return scale / continuedFraction(x + 1 - a, (n) => [n * (a - n), x + 2 * n + 1 - a]);
  let total = 0;
  for (let n = 1, term = 1 / a; term > total * 1e-17; term *= x / (a + n++)) total += term;
  return 1 - scale * total;
}

/** The regularised incomplete beta function. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);
  const logScale = a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b);
  const fraction = continuedFraction(1, (n) => {
    const m = Math.floor(n / 2);
    return [(x * (n % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m))) / ((a + n - 1) * (a + n)), 1];
  });
  return Math.exp(logScale) / a / fraction;
}

/** The chance of a chi-squared statistic at least this large. */
export const chiSquaredTail = (statistic: number, freedom: number): number =>
  freedom === 0 ? 1 : upperGamma(freedom / 2, statistic / 2);

/** The chance of a t statistic at least this far from zero. */
export const studentTails = (t: number, freedom: number): number =>
  incompleteBeta(freedom / (freedom + t * t), freedom / 2, 0.5);

/** The chance of an F statistic at least this large. */
export const fisherTail = (f: number, above: number, below: number): number =>
  incompleteBeta(below / (below + above * f), below / 2, above / 2);

/** The chance that a standard normal draw is below `z`. */
export function normalBelow(z: number): number {
  const tail = upperGamma(0.5, (z * z) / 2) / 2;
  return z < 0 ? tail : 1 - tail;
}

export const normalDensity = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** The inverse of `normalBelow`, by Newton's method on the logarithm of the tail, which is nearly straight. */
export function normalQuantile(chance: number): number {
  if (chance > 0.5) return -normalQuantile(1 - chance);
  let z = -Math.sqrt(-2 * Math.log(2 * chance));
  for (let round = 0; round < 8; round++) {
    const below = normalBelow(z);
    z -= (Math.log(below / chance) * below) / normalDensity(z);
  }
  return z;
}
