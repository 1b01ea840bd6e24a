// The inner loop of LDA: which topics one document is about.
import { gamma, type Random } from '../data/random.ts';
import { tabulate } from '../linalg/arrays.ts';
import { digamma } from '../stat/special-functions.ts';

export const initialWeight = (random: Random): number => gamma(random, 100) / 100;

/** Infers one document after another. That takes dozens of rounds for each, so they all work in the same arrays. */
export class Inference {
  readonly weights: Float64Array;
  /** The exponential of each weight's expected logarithm. */
  private readonly shares: Float64Array;
  private readonly sums: Float64Array;
  private readonly claims: Float64Array;
  private readonly alpha: Float64Array;

  constructor(claims: Float64Array, alpha: number[]) {
    this.claims = claims;
    this.alpha = Float64Array.from(alpha);
    [this.weights, this.shares, this.sums] = tabulate(3, () => new Float64Array(alpha.length));
  }

  /** Sets `weights` to those of the document's topics. */
  infer(terms: Int32Array, amounts: Float64Array, random: Random): void {
    const { weights, shares, sums, claims, alpha } = this;
    const topics = alpha.length;
    for (let k = 0; k < topics; k++) weights[k] = initialWeight(random);
    this.share();
    for (let change = Infinity; change > 1e-3 * topics; this.share()) {
      for (let at = 0; at < terms.length; at++) {
        const start = terms[at] * topics;
        const scale = amounts[at] / this.likelihood(start);
        for (let k = 0; k < topics; k++) sums[k] += scale * claims[start + k];
      }
      change = 0;
      for (let k = 0; k < topics; k++) {
        const next = alpha[k] + shares[k] * sums[k];
        change += Math.abs(next - weights[k]);
        weights[k] = next;
        sums[k] = 0;
      }
    }
  }

  /** Adds the inferred document's expected counts to `counts`, and gives the log likelihood of its words. */
  count(terms: Int32Array, amounts: Float64Array, counts: Float64Array): number {
    const { shares, claims } = this;
    let bound = 0;
    for (let at = 0; at < terms.length; at++) {
      const start = terms[at] * shares.length;
      const total = this.likelihood(start);
      bound += amounts[at] * Math.log(total);
      for (let k = 0; k < shares.length; k++)
        counts[start + k] += (amounts[at] / total) * shares[k] * claims[start + k];
    }
    return bound;
  }

  private share(): void {
    const { weights, shares } = this;
    let total = 0;
    for (let k = 0; k < weights.length; k++) total += weights[k];
    const whole = digamma(total);
    for (let k = 0; k < weights.length; k++) shares[k] = Math.exp(digamma(weights[k]) - whole);
  }

  /** Of the term whose claims start here. */
  private likelihood(start: number): number {
    const { shares, claims } = this;
    let total = 1e-100;
    for (let k = 0; k < shares.length; k++) total += shares[k] * claims[start + k];
    return total;
  }
}
