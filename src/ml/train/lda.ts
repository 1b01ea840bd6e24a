// Latent Dirichlet allocation by variational Bayes, on mini-batches of documents (Hoffman, Blei and Bach, 2010).
import { message } from '../../engine/events/message.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { columnOf, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { partitionRandom } from '../data/random.ts';
import { pass } from '../data/tasks.ts';
import { addTo, dot, normalised, sum, tabulate, zeros } from '../linalg/arrays.ts';
import type { Vector } from '../linalg/vector.ts';
import { digamma, logGamma, trigamma } from '../stat/special-functions.ts';
import { Inference, initialWeight } from './lda-inference.ts';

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

const expect = pass(
  'inferTopics',
  (block: Block, state: { claims: Float64Array; alpha: number[]; fraction: number; seed: number; where: string }) => {
    const { claims, alpha, fraction } = state;
    if (block.values.some((amount) => amount < 0)) {
      throw new SparkError(`LDA needs counts, but ${state.where} has a negative value.`);
    }
    const random = partitionRandom(state.seed);
    const inference = new Inference(claims, alpha);
    const found = {
      documents: 0,
      words: 0,
      bound: 0,
      counts: new Float64Array(claims.length),
      logs: zeros(alpha.length),
    };
    for (let row = 0; row < block.rows; row++) {
      if (random() >= fraction) continue;
      const amounts = block.values.subarray(block.starts[row], block.starts[row + 1]);
      if (sum(amounts) === 0) continue;
      const terms = new Int32Array(amounts.length).map((_, at) => columnOf(block, row, block.starts[row] + at));
      inference.infer(terms, amounts, random);
      const weights = [...inference.weights];
      addTo(found.logs, expectedLogs(weights));
      found.documents++;
      found.words += sum(amounts);
      found.bound += divergence(alpha, weights) + inference.count(terms, amounts, found.counts);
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
  const endRound = data.call.iterate(message('iterations.lda'), message('iterations.logPerplexity'));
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
  const inference = new Inference(claimsOf(lambda), alpha);
  return (document) => {
    const { indices, values } = document.toSparse();
    if (values.length === 0) return zeros(alpha.length);
    inference.infer(new Int32Array(indices), new Float64Array(values), seededRandom(seed));
    return normalised([...inference.weights]);
  };
}
