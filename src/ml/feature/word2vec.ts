import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { DOUBLE, field, STRING } from '../../sql/types/data-type.ts';
import { addTo, dot, largest, norm, zeros } from '../linalg/arrays.ts';
import { checkSize, DenseVector, SparseVector, type Vector } from '../linalg/vector.ts';
import { vectorMetadata } from '../pipeline/attributes.ts';
import { oneToOne, prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { frameOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, float, int, POSITIVE } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { IN_OUT, maxIter, seed } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { valuesOf } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { trainWord2Vec, type Embedding } from '../train/word2vec.ts';

const PARAMS = {
  ...IN_OUT,
  vectorSize: int("The size of each word's vector.", 100, atLeast(1)),
  windowSize: int('How many words on each side are context.', 5, atLeast(1)),
  minCount: int('Rarer words are left out.', 5, atLeast(0)),
  numPartitions: int('How many copies are trained side by side.', 1, atLeast(1)),
  maxSentenceLength: int('Longer sentences are cut into pieces.', 1000, atLeast(1)),
  stepSize: float('The first learning rate.', 0.025, POSITIVE),
  maxIter: maxIter(1),
  seed,
};

/** Learns a vector for each word, so that words in similar company are near each other. */
export class Word2Vec extends estimator(PARAMS)<Word2VecModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<Word2VecModel> {
    return this.bequeath(
      new Word2VecModel(await trainWord2Vec(call, valuesOf(call, dataset, this, 'strings'), this.settings)),
    );
  }
}

/** Turns a sentence into the mean of its words' vectors. */
export class Word2VecModel extends model(PARAMS)<Embedding> {
  getVectors(): DataFrame {
    const rows = this.state.words.map((word, at) => [word, new DenseVector(Array.from(this.row(at)))]);
    return frameOf(rows, [field('word', STRING), field('vector', VECTOR)]);
  }

  vectorOf(word: string): DenseVector {
    const at = this.state.words.indexOf(word);
    if (at < 0) throw new SparkError(errors.unknownWord(word));
    return new DenseVector(Array.from(this.row(at)));
  }

  /** The nearest words and their cosine similarities. */
  findSynonymsArray(word: string | Vector, num: number): [string, number][] {
    const { words } = this.state;
    const query = checkSize(typeof word === 'string' ? this.vectorOf(word) : word, this.size, 'the query').toArray();
    const cosines = words.map((_, at) => dot(query, this.row(at)) / (norm(query) * norm(this.row(at))) || 0);
    const nearest = largest(cosines, num + 1).filter((at) => words[at] !== word);
    return nearest.slice(0, num).map((at) => [words[at], cosines[at]]);
  }

  findSynonyms(word: string | Vector, num: number): DataFrame {
    return frameOf(this.findSynonymsArray(word, num), [field('word', STRING), field('similarity', DOUBLE, false)]);
  }

  /** @internal */
  override get facts(): object {
    return { numWords: this.state.words.length, vectorSize: this.size };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const { size } = this;
    const compute = prepared(() => {
      const rows = new Map(this.state.words.map((word, at) => [word, this.row(at)]));
      return (words: string[]): Vector =>
        words.length === 0
          ? new SparseVector(size, [], [])
          : new DenseVector(
              words.reduce((mean, word) => addTo(mean, rows.get(word) ?? [], 1 / words.length), zeros(size)),
            );
    });
    return oneToOne(this, schema, 'strings', () => ({ dataType: VECTOR, metadata: vectorMetadata(size), compute }));
  }

  private get size(): number {
    return this.state.values.length / this.state.words.length;
  }

  private row(at: number): Float32Array {
    return this.state.values.subarray(at * this.size, (at + 1) * this.size);
  }
}

registerClasses({ Word2Vec, Word2VecModel });
