import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { arrayOf, DOUBLE, field, INT } from '../../sql/types/data-type.ts';
import { sizeMismatch } from '../data/block.ts';
import { largest, normalised, tabulate } from '../linalg/arrays.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector } from '../linalg/vector.ts';
import { vectorMetadata } from '../pipeline/attributes.ts';
import { prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { frameOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, choice, flag, float, floats, int, POSITIVE, SHARE, text } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { featuresCol, hint, maxIter, seed } from '../pipeline/shared-params.ts';
import { asCall, estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { likelihoodOf, topicMixer, trainLda, type Topics } from '../train/lda.ts';
import { fromFeatures } from './predictions.ts';

const PARAMS = {
  featuresCol,
  topicDistributionCol: text("The column of each document's mix of topics.", 'topicDistribution'),
  k: int('The number of topics.', 10, atLeast(2)),
  optimizer: choice('Whether each round learns from a sample of the documents, or from all.', ['online', 'em']),
  docConcentration: floats("The prior on documents' mixes: one number, or one for each topic."),
  topicConcentration: float("The prior on topics' terms.", undefined, POSITIVE),
  subsamplingRate: float('The share of the documents in each online round.', 0.05, SHARE),
  learningOffset: float('A larger offset makes early online rounds count for less.', 1024, POSITIVE),
  learningDecay: float('How fast the online learning rate falls.', 0.51, POSITIVE),
  optimizeDocConcentration: flag('Whether online rounds learn docConcentration too.', true),
  maxIter: maxIter(20),
  checkpointInterval: hint(10),
  keepLastCheckpoint: flag(hint(0).doc, true),
  seed,
};

const WHOLE_BATCHES = { subsamplingRate: 1, learningDecay: 0, optimizeDocConcentration: false };

/** Latent Dirichlet allocation: finds topics in vectors of term counts. */
export class LDA extends estimator(PARAMS)<LDAModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<LDAModel> {
    const { k, optimizer, docConcentration: given = [1 / k], topicConcentration: eta = 1 / k } = this.settings;
    if (![1, k].includes(given.length) || !given.every(POSITIVE.test)) {
      throw new SparkError(`LDA needs docConcentration to be one positive number, or ${k} of them.`);
    }
    const alpha = tabulate(k, (topic) => given[topic] ?? given[0]);
    const options = { ...this.settings, alpha, eta, ...(optimizer === 'em' && WHOLE_BATCHES) };
    return this.bequeath(
      new LDAModel(await withInstances(call, dataset, columnsOf(this), (data) => trainLda(data, options))),
    );
  }
}

export class LDAModel extends model(PARAMS)<Topics> {
  get numFeatures(): number {
    return this.state.lambda[0].length;
  }

  vocabSize(): number {
    return this.numFeatures;
  }

  isDistributed(): boolean {
    return false;
  }

  /** A row for each term and a column for each topic. */
  topicsMatrix(): DenseMatrix {
    return DenseMatrix.ofRows(this.state.lambda).transpose();
  }

  estimatedDocConcentration(): DenseVector {
    return new DenseVector(this.state.alpha);
  }

  /** For each topic, its weightiest terms and their shares. */
  topTerms(maxTermsPerTopic = 10): [termIndices: number[], termWeights: number[]][] {
    return this.state.lambda.map(normalised).map((shares) => {
      const terms = largest(shares, maxTermsPerTopic);
      return [terms, terms.map((term) => shares[term])];
    });
  }

  describeTopics(maxTermsPerTopic = 10): DataFrame {
    return frameOf(
      this.topTerms(maxTermsPerTopic).map((terms, topic) => [topic, ...terms]),
      [
        field('topic', INT, false),
        field('termIndices', arrayOf(INT, false)),
        field('termWeights', arrayOf(DOUBLE, false)),
      ],
    );
  }

  /** A lower bound. */
  async logLikelihood(dataset: Dataset): Promise<number> {
    return (await this.likelihood(dataset, 'logLikelihood')).bound;
  }

  /** An upper bound, for each word. */
  async logPerplexity(dataset: Dataset): Promise<number> {
    const { bound, words } = await this.likelihood(dataset, 'logPerplexity');
    return -bound / words;
  }

  override toString(): string {
    return `Local${super.toString()}`;
  }

  /** @internal */
  override get facts(): object {
    return { k: this.state.alpha.length, numFeatures: this.numFeatures };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const mixOf = prepared(() => topicMixer(this.state));
    const output = { dataType: VECTOR, metadata: vectorMetadata(this.state.alpha.length) };
    return fromFeatures(this, schema, 'topicDistributionCol', output, (document) => new DenseVector(mixOf(document)));
  }

  private likelihood(dataset: Dataset, operation: string): Promise<{ bound: number; words: number }> {
    return asCall(dataset, operation, (call) =>
      withInstances(call, dataset, columnsOf(this), (data) => {
        if (data.size !== this.numFeatures)
          throw sizeMismatch(this.numFeatures, data.size, `the model and ${data.parts.features}`);
        return likelihoodOf(data, this.state);
      }),
    );
  }
}

registerClasses({ LDA, LDAModel });
