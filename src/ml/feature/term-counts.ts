// From lists of terms to vectors of counts.
import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { ArrayType } from '../../sql/types/data-type.ts';
import type { Block } from '../data/block.ts';
import { pass } from '../data/tasks.ts';
import { mergeTallies } from '../linalg/arrays.ts';
import { FEW, insertionSort } from '../linalg/sort.ts';
import { DenseVector, SparseVector, type Vector } from '../linalg/vector.ts';
import { vectorMetadata } from '../pipeline/attributes.ts';
import { ofSize, oneToOne, prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, flag, float, int } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { IN_OUT } from '../pipeline/shared-params.ts';
import { estimator, model, transformer, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, valuesOf } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { readOnce } from '../stat/one-pass.ts';
import { indexOfTerm, type Term } from './term-hash.ts';

const binary = flag('Whether every count above 0 is given as 1.', false);

/** How often each index occurs, leaving out -1 and those that do less than `least` times. */
function countsOf(size: number, occurrences: number[], isBinary: boolean, least = 1): SparseVector {
  const sorted = occurrences.length > FEW ? new Int32Array(occurrences).sort() : insertionSort(occurrences);
  const indices: number[] = [];
  const counts: number[] = [];
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (end < sorted.length && sorted[end] === sorted[start]) end++;
    if (sorted[start] < 0 || end - start < least) continue;
    indices.push(sorted[start]);
    counts.push(isBinary ? 1 : end - start);
  }
  // A copy has no room to spare, which a cached vector would keep.
  return new SparseVector(size, indices.slice(), counts.slice());
}

/** Counts terms by their hashes, so that it needs no vocabulary and no job. */
export class HashingTF extends transformer({
  ...IN_OUT,
  numFeatures: int('The size of the vectors.', 2 ** 18, atLeast(1)),
  binary,
}) {
  indexOf(term: string | number): number {
    return indexOfTerm(term, this.getNumFeatures());
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const { numFeatures: size, binary: isBinary } = this.settings;
    return oneToOne(this, schema, 'array', ({ dataType }) => {
      const { kind } = (dataType as ArrayType).elementType;
      const compute = (terms: Term[]) =>
        countsOf(
          size,
          terms.map((term) => indexOfTerm(term, size, kind)),
          isBinary,
        );
      return { dataType: VECTOR, metadata: vectorMetadata(size), compute };
    });
  }
}

const COUNTING = {
  ...IN_OUT,
  vocabSize: int('The most terms to keep, most frequent first.', 2 ** 18, atLeast(1)),
  minDF: float('The fewest documents that a term must be in; below 1, that share of them.', 1, atLeast(0)),
  maxDF: float('The most documents that a term may be in; below 1, that share of them.', 2 ** 63, atLeast(0)),
  minTF: float("Within a document, rarer terms are ignored; below 1, a share of the document's terms.", 1, atLeast(0)),
  binary,
};

type Frequencies = [occurrences: number, documents: number];

const tasks = {
  /** The key null counts the documents. */
  countTerms(documents: Iterable<string[] | null>): [string | null, Frequencies][] {
    const found = new Map<string, { occurrences: number; documents: number; lastIn: number }>();
    let count = 0;
    for (const terms of documents) {
      if (!terms) throw new SparkError(errors.nullTerms());
      count++;
      for (const term of terms) {
        let own = found.get(term);
        if (!own) found.set(term, (own = { occurrences: 0, documents: 0, lastIn: 0 }));
        own.occurrences++;
        if (own.lastIn < count) own.documents++;
        own.lastIn = count;
      }
    }
    const counted = Array.from(found, ([term, own]): [string, Frequencies] => [term, [own.occurrences, own.documents]]);
    return [...counted, [null, [0, count]]];
  },
  add: (a: Frequencies, b: Frequencies): Frequencies => [a[0] + b[0], a[1] + b[1]],
};
registerNames('ml.terms', tasks);

/** Learns a vocabulary, and counts its terms. */
export class CountVectorizer extends estimator(COUNTING)<CountVectorizerModel> {
  /** @internal Terms of equal frequency are in alphabetical order, where Spark's is arbitrary. */
  async train(call: LibraryCall, dataset: Dataset): Promise<CountVectorizerModel> {
    const { vocabSize, minDF, maxDF } = this.settings;
    const documents = call.step(valuesOf<string[]>(call, dataset, this, 'strings'), 'countTerms');
    const counts = await documents.mapPartitions(tasks.countTerms).reduceByKey(tasks.add).collectAsMap();
    const [least, most] = [minDF, maxDF].map((limit) => (limit >= 1 ? limit : limit * (counts.get(null)?.[1] ?? 0)));
    if (most < least) throw new SparkError('CountVectorizer needs maxDF to be at least minDF.');
    counts.delete(null);
    const kept = ([...counts] as [string, Frequencies][]).filter(([, [, seen]]) => seen >= least && seen <= most);
    kept.sort((a, b) => b[1][0] - a[1][0] || (a[0] < b[0] ? -1 : 1));
    return this.bequeath(new CountVectorizerModel({ vocabulary: kept.slice(0, vocabSize).map(([term]) => term) }));
  }
}

export class CountVectorizerModel extends model(COUNTING)<{ vocabulary: string[] }> {
  get vocabulary(): string[] {
    return this.state.vocabulary;
  }

  /** @internal */
  override get facts(): object {
    return { vocabularySize: this.vocabulary.length };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const [{ minTF, binary: isBinary }, { length: size }] = [this.settings, this.vocabulary];
    const compute = prepared(() => {
      const index = new Map(this.vocabulary.map((term, at) => [term, at]));
      return (terms: string[]) =>
        countsOf(
          size,
          terms.map((term) => index.get(term) ?? -1),
          isBinary,
          minTF >= 1 ? minTF : minTF * terms.length,
        );
    });
    return oneToOne(this, schema, 'strings', () => ({ dataType: VECTOR, metadata: vectorMetadata(size), compute }));
  }
}

const WEIGHING = { ...IN_OUT, minDocFreq: int('A term in fewer documents gets weight 0.', 0, atLeast(0)) };

/** Learns how rare each term is, to weigh counts by. */
export class IDF extends estimator(WEIGHING)<IDFModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<IDFModel> {
    const { rows, size, result: counts } = await readOnce(call, dataset, columnsOf(this), documentCounts, () => null);
    const least = this.getMinDocFreq();
    const terms = [...counts].filter(([, seen]) => seen >= least).sort((a, b) => a[0] - b[0]);
    const docFreq = new SparseVector(
      size,
      terms.map(([term]) => term),
      terms.map(([, seen]) => seen),
    );
    return this.bequeath(new IDFModel({ numDocs: rows, docFreq, least }));
  }
}

const documentCounts = pass(
  'documentCounts',
  ({ indices, values, size }: Block) => {
    const [counts, found] = [new Int32Array(size), [] as number[]];
    for (let at = 0; at < values.length; at++) {
      const term = indices ? indices[at] : at % size;
      if (values[at] > 0 && counts[term]++ === 0) found.push(term);
    }
    return new Map(found.map((term) => [term, counts[term]]));
  },
  mergeTallies,
);

export class IDFModel extends model(WEIGHING)<{ numDocs: number; docFreq: SparseVector; least: number }> {
  get numDocs(): number {
    return this.state.numDocs;
  }

  get docFreq(): number[] {
    return this.state.docFreq.toArray();
  }

  get idf(): DenseVector {
    return new DenseVector(this.docFreq.map((seen) => this.weigh(seen)));
  }

  /** @internal */
  override get facts(): object {
    return { numDocs: this.numDocs, numFeatures: this.state.docFreq.size };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const { docFreq } = this.state;
    const weigh = prepared(() => {
      const weights = new Float64Array(docFreq.size).fill(this.weigh(0));
      docFreq.foreachActive((term, seen) => (weights[term] = this.weigh(seen)));
      return (counts: Vector) => counts.rescaled(weights);
    });
    return oneToOne(this, schema, 'vector', ({ name }) => ({
      dataType: VECTOR,
      metadata: vectorMetadata(docFreq.size),
      compute: ofSize(docFreq.size, name, weigh),
    }));
  }

  private weigh(seen: number): number {
    return seen < this.state.least ? 0 : Math.log((this.numDocs + 1) / (seen + 1));
  }
}

registerClasses({ HashingTF, CountVectorizer, CountVectorizerModel, IDF, IDFModel });
