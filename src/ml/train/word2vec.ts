// Skip-gram with a hierarchical softmax. In each round every partition trains its own copy, and the copies are averaged.
import { message } from '../../engine/events/message.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { FUNCTIONS } from '../../rdd/plan/library-functions.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { partitionRandom } from '../data/random.ts';
import { pass, runPass } from '../data/tasks.ts';
import { addTo, sigmoid, tabulate } from '../linalg/arrays.ts';

export interface Word2VecOptions {
  vectorSize: number;
  windowSize: number;
  minCount: number;
  maxIter: number;
  stepSize: number;
  numPartitions: number;
  maxSentenceLength: number;
  seed: number;
}

/** The vector of `words[n]` is the nth run of `vectorSize` values. */
export interface Embedding {
  words: string[];
  values: Float32Array;
}

/** A Huffman tree. Its leaves are the words; inner node n is number `words + n`, and the root has no parent. */
interface Codes {
  parents: Int32Array;
  isRight: Uint8Array;
}

/** `counts` descend. */
function huffman(counts: readonly number[]): Codes {
  const weights = [...counts];
  const codes = {
    parents: new Int32Array(2 * counts.length - 1).fill(-1),
    isRight: new Uint8Array(2 * counts.length - 1),
  };
  let [leaf, inner] = [counts.length - 1, counts.length];
  const takeLightest = (): number => (leaf >= 0 && !(weights[inner] <= weights[leaf]) ? leaf-- : inner++);
  while (weights.length < codes.parents.length) {
    const [left, right] = [takeLightest(), takeLightest()];
    codes.parents[left] = codes.parents[right] = weights.push(weights[left] + weights[right]) - 1;
    codes.isRight[right] = 1;
  }
  return codes;
}

const tasks = { eachWord: (sentence: string[]) => sentence.map((word): [string, number] => [word, 1]) };
registerNames('ml.word2vec', tasks);

const isFrequent = shippable('ml.isFrequent', (least: number) => (entry: [string, number]) => entry[1] >= least);

const encode = shippable(
  'ml.encodeSentences',
  (index: Map<string, number>, longest: number) => (sentences: Iterable<string[]>) => {
    const pieces = [...sentences].flatMap((sentence) => {
      const known = sentence.map((word) => index.get(word) ?? -1).filter((word) => word >= 0);
      return tabulate(Math.ceil(known.length / longest), (piece) =>
        known.slice(piece * longest, (piece + 1) * longest),
      );
    });
    return [pieces];
  },
);

interface Round extends Word2VecOptions, Codes {
  round: number;
  /** The words' vectors, and then the inner nodes'. */
  vectors: Float32Array;
}

/** Beyond this a branch is as good as certain, and is not trained. */
const SATURATED = 6;

/** Moves the vector of `context` and those of the branches to `word` closer to predicting it. Returns the loss. */
function learn(
  { vectorSize: size, parents, isRight, vectors }: Round,
  word: number,
  context: number,
  rate: number,
  change: Float32Array,
): number {
  const from = context * size;
  let likelihood = 1;
  change.fill(0);
  for (let node = word; parents[node] >= 0; node = parents[node]) {
    const branch = parents[node] * size;
    let margin = 0;
    for (let j = 0; j < size; j++) margin += vectors[from + j] * vectors[branch + j];
    const error = 1 - isRight[node] - sigmoid(margin);
    likelihood *= 1 - Math.abs(error);
    if (Math.abs(margin) >= SATURATED) continue;
    for (let j = 0; j < size; j++) {
      change[j] += error * rate * vectors[branch + j];
      vectors[branch + j] += error * rate * vectors[from + j];
    }
  }
  for (let j = 0; j < size; j++) vectors[from + j] += change[j];
  return -Math.log(Math.max(likelihood, 1e-30));
}

const trainCopy = pass(
  'skipGram',
  (sentences: number[][], shared: Round) => {
    const state = { ...shared, vectors: shared.vectors.slice() };
    const { vectorSize, windowSize, round, maxIter, stepSize, vectors } = state;
    const [random, change] = [partitionRandom(state.seed, round), new Float32Array(vectorSize)];
    let [loss, pairs] = [0, 0];
    sentences.forEach((sentence, nth) => {
      const rate = stepSize * Math.max(1e-4, 1 - (round + nth / sentences.length) / maxIter);
      sentence.forEach((word, at) => {
        const reach = windowSize - Math.floor(random() * windowSize);
        for (let other = Math.max(0, at - reach); other <= Math.min(sentence.length - 1, at + reach); other++) {
          if (other === at) continue;
          loss += learn(state, word, sentence[other], rate, change);
          pairs++;
        }
      });
    });
    const moves = addTo(vectors, shared.vectors, -1);
    const movers = new Float32Array(state.parents.length).map((_, node) =>
      Number(moves.subarray(node * vectorSize, (node + 1) * vectorSize).some(Boolean)),
    );
    return { loss, pairs, moves, movers };
  },
  (a, b) => ({
    loss: a.loss + b.loss,
    pairs: a.pairs + b.pairs,
    moves: addTo(a.moves, b.moves),
    movers: addTo(a.movers, b.movers),
  }),
);

export async function trainWord2Vec(
  call: LibraryCall,
  sentences: RDD<string[]>,
  options: Word2VecOptions,
): Promise<Embedding> {
  const { vectorSize, minCount } = options;
  const counted = call.step(sentences, 'words').flatMap(tasks.eachWord).reduceByKey(FUNCTIONS.add);
  const vocabulary = (await counted.filter(isFrequent(minCount)).collect()).sort(
    (a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1),
  );
  if (vocabulary.length === 0) {
    throw new SparkError(errors.emptyVocabulary(minCount));
  }
  const words = vocabulary.map(([word]) => word);
  const codes = huffman(vocabulary.map(([, count]) => count));
  const random = seededRandom(options.seed, -1);
  const vectors = new Float32Array(codes.parents.length * vectorSize);
  for (let at = 0; at < words.length * vectorSize; at++) vectors[at] = (random() - 0.5) / vectorSize;

  const encoding = encode(new Map(words.map((word, at) => [word, at])), options.maxSentenceLength);
  const dealt = call.step(sentences).repartition(options.numPartitions);
  const encoded = call.step(dealt, 'encodedSentences').mapPartitions(encoding).cache();
  const endRound = call.iterate(message('iterations.word2vec'), message('iterations.loss'));
  for (let round = 0; round < options.maxIter; round++) {
    const trained = await runPass(call, encoded, trainCopy, { ...options, ...codes, round, vectors });
    if (!trained) break;
    trained.moves.forEach((move, at) => (vectors[at] += move / (trained.movers[Math.floor(at / vectorSize)] || 1)));
    endRound(trained.loss / trained.pairs);
  }
  encoded.unpersist();
  return { words, values: vectors.slice(0, words.length * vectorSize) };
}
