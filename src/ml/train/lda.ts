// Latent Dirichlet allocation by variational Bayes, on mini-batches of documents (Hoffman, Blei and Bach, 2010).
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { columnOf, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { gamma, partitionRandom, type Random } from '../data/random.ts';
import { pass } from '../data/tasks.ts';
import { addTo, dot, normalised, sum, tabulate, zeros, type Numbers } from '../linalg/arrays.ts';
import type { Vector } from '../linalg/vector.ts';
import { digamma, logGamma, trigamma } from '../stat/special-functions.ts';

export interface Topics {
  /** For each topic, the weight of each term. */
  lambda: number[][];
  alpha: number[];
  eta: number;
  seed: number;
}

export interface LdaOptions extends Omit<Topics, 'lambda'> {
  maxIter: number;
  subsamplingRate: number;
  learningOffset: number;
  /** 0 makes each round replace the topics, as batch EM does. */
  learningDecay: number;
  optimizeDocConcentration: boolean;
}

const initialWeight = (random: Random): number => gamma(random, 100) / 100;

/** The expected logarithm of each share under a Dirichlet distribution. */
function expectedLogs(weights: readonly number[]): number[] {
  const whole = digamma(sum(weights));
  return weights.map((weight) => digamma(weight) - whole);
}

/** Term by term, how strongly each topic claims it. */
function claimsOf(lambda: number[][]): Float64Array {
  const claims = new Float64Array(lambda.length * lambda[0].length);
  lambda.forEach((topic, k) =>
    expectedLogs(topic).forEach((log, term) => (claims[term * lambda.length + k] = Math.exp(log))),
  );
  return claims;
}

/** The log normaliser terms by which a Dirichlet posterior falls short of its prior. */
function divergence(prior: readonly number[], posterior: readonly number[]): number {
  const logs = expectedLogs(posterior);
  const parts = posterior.map((weight, at) => (prior[at] - weight) * logs[at] + logGamma(weight) - logGamma(prior[at]));
  return sum(parts) + logGamma(sum(prior)) - logGamma(sum(posterior));
}

/** A document's topic weights, and its bound on the log likelihood. Its expected counts are added to `counts`. */
function infer(
  terms: Numbers,
  amounts: Numbers,
  claims: Float64Array,
  alpha: number[],
  random: Random,
  counts?: Float64Array,
) {
  const topics = alpha.length;
  let weights = alpha.map(() => initialWeight(random));
  const explain = (visit: (start: number, shares: number[], amount: number, total: number) => void): number[] => {
    const shares = expectedLogs(weights).map(Math.exp);
    for (let at = 0; at < terms.length; at++) {
      let total = 1e-100;
      for (let k = 0; k < topics; k++) total += shares[k] * claims[terms[at] * topics + k];
      visit(terms[at] * topics, shares, amounts[at], total);
    }
    return shares;
  };
  for (let change = Infinity; change > 1e-3;) {
    const next = alpha.slice();
    explain((start, shares, amount, total) => {
      for (let k = 0; k < topics; k++) next[k] += (amount / total) * shares[k] * claims[start + k];
    });
    change = sum(next.map((weight, k) => Math.abs(weight - weights[k]))) / topics;
    weights = next;
  }
  let bound = divergence(alpha, weights);
  explain((start, shares, amount, total) => {
    bound += amount * Math.log(total);
    for (let k = 0; counts && k < topics; k++) counts[start + k] += (amount / total) * shares[k] * claims[start + k];
  });
  return { weights, bound };
}

const expect = pass(
  'infer topics',
  (block: Block, state: { claims: Float64Array; alpha: number[]; fraction: number; seed: number; where: string }) => {
    const { claims, alpha, fraction } = state;
    const random = partitionRandom(state.seed);
    const found = {
      documents: 0,
      words: 0,
      bound: 0,
      counts: new Float64Array(claims.length),
      logs: zeros(alpha.length),
    };
    for (let row = 0; row < block.rows; row++) {
      const amounts = block.values.subarray(block.starts[row], block.starts[row + 1]);
      if (amounts.some((amount) => amount < 0))
        throw new SparkError(`LDA needs counts, but ${state.where} has a negative value.`);
      if (random() >= fraction || sum(amounts) === 0) continue;
      const terms = tabulate(amounts.length, (at) => columnOf(block, row, block.starts[row] + at));
      const { weights, bound } = infer(terms, amounts, claims, alpha, random, found.counts);
      addTo(found.logs, expectedLogs(weights));
      found.documents++;
      found.words += sum(amounts);
      found.bound += bound;
    }
    return found;
  },
  (a, b) => ({
    documents: a.documents + b.documents,
    words: a.words + b.words,
    bound: a.bound + b.bound,
    counts: addTo(a.counts, b.counts),
    logs: addTo(a.logs, b.logs),
  }),
);

const expectOver = (data: Instances, { lambda, alpha }: Topics, fraction: number, seed: number) =>
  data.run(expect, { claims: claimsOf(lambda), alpha, fraction, seed, where: data.parts.features });

/** A Newton step towards the prior that best explains the batch, if that keeps it positive. */
function nextAlpha(alpha: number[], meanLogs: number[], rate: number): number[] {
  const gradient = expectedLogs(alpha).map((log, k) => meanLogs[k] - log);
  const inverses = alpha.map((weight) => -1 / trigamma(weight));
  const shift = dot(gradient, inverses) / (1 / trigamma(sum(alpha)) + sum(inverses));
  const next = alpha.map((weight, k) => weight - rate * (gradient[k] - shift) * inverses[k]);
  return next.every((weight) => weight > 0) ? next : alpha;
}

export async function trainLda(data: Instances, options: LdaOptions): Promise<Topics> {
  const { alpha, eta, seed, subsamplingRate } = options;
  const random = seededRandom(seed, -1);
  const topics = { lambda: alpha.map(() => tabulate(data.size, () => initialWeight(random))), alpha, eta, seed };
  const endRound = data.call.iterate('LDA', 'log perplexity of the batch');
  for (let round = 1; round <= options.maxIter; round++) {
    const { documents, words, bound, counts, logs } = await expectOver(
      data,
      topics,
      subsamplingRate,
      seed + 7919 * round,
    );
    endRound(-bound / words);
    if (documents === 0) continue;
    const rate = (options.learningOffset + round) ** -options.learningDecay;
    const estimate = (k: number, term: number): number =>
      eta + (counts[term * alpha.length + k] * data.rows) / documents;
    topics.lambda = topics.lambda.map((topic, k) =>
      topic.map((weight, term) => (1 - rate) * weight + rate * estimate(k, term)),
    );
    if (options.optimizeDocConcentration)
      topics.alpha = nextAlpha(
        topics.alpha,
        logs.map((log) => log / documents),
        rate,
      );
  }
  return topics;
}

/** A lower bound on the log likelihood of a corpus, and its number of words. */
export async function likelihoodOf(data: Instances, topics: Topics): Promise<{ bound: number; words: number }> {
  const { bound, words } = await expectOver(data, topics, 1, topics.seed);
  const prior = tabulate(data.size, () => topics.eta);
  return { bound: bound + sum(topics.lambda.map((topic) => divergence(prior, topic))), words };
}

/** Gives a function from a document to its mix of topics. */
export function topicMixer({ lambda, alpha, seed }: Topics): (document: Vector) => number[] {
  const claims = claimsOf(lambda);
  return (document) => {
    const { indices, values } = document.toSparse();
    if (values.length === 0) return zeros(alpha.length);
    return normalised(infer(indices, values, claims, alpha, seededRandom(seed)).weights);
  };
}
