import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { mergeTallies, sum, tabulate, tally } from '../linalg/arrays.ts';
import { sizeMismatch, type Block, type Parts } from './block.ts';
import { pass, runPass, type Pass } from './tasks.ts';

/** More distinct labels than this are taken for a continuous label given to a classifier. */
const MOST_CLASSES = 1000;

export const hasRows = ({ rows }: Block): boolean => rows > 0;
registerNames('ml', { hasRows });

const measure = pass(
  'countRows',
  ({ rows, size, weights }: Block) => ({ rows, weight: sum(weights), sizes: [size] }),
  (a, b) => ({ rows: a.rows + b.rows, weight: a.weight + b.weight, sizes: [...new Set([...a.sizes, ...b.sizes])] }),
);

const weighLabels = pass(
  'countLabels',
  ({ labels, weights }: Block, where: string) => {
    const weighed = new Map<number, number>();
    labels.forEach((label, row) => {
      if (!(Number.isInteger(label) && label >= 0 && label < MOST_CLASSES)) {
        throw new SparkError(errors.badLabel(MOST_CLASSES - 1, where, label));
      }
      tally(weighed, label, weights[row]);
    });
    return weighed;
  },
  mergeTallies,
);

/** Rows that a pass can be run on, but that have not been counted or weighed. */
export type Passable = Pick<Instances, 'call' | 'size' | 'run'>;

/** Training data, packed and cached so that every pass after the first reads it from memory. It has at least one row. */
export class Instances {
  readonly call: LibraryCall;
  readonly blocks: RDD<Block>;
  readonly parts: Parts;
  rows = 0;
  size = 0;
  /** The sum of the rows' weights. */
  weight = 0;

  private constructor(call: LibraryCall, blocks: RDD<Block>, parts: Parts) {
    this.call = call;
    this.blocks = blocks;
    this.parts = parts;
  }

  /** Caches the blocks for as long as `work` runs. */
  static async during<Result>(
    call: LibraryCall,
    blocks: RDD<Block>,
    parts: Parts,
    work: (data: Instances) => Promise<Result>,
  ): Promise<Result> {
    const data = new Instances(call, call.step(blocks, 'trainingBlocks').filter(hasRows).cache(), parts);
    try {
      await data.measure();
      return await work(data);
    } finally {
      data.blocks.unpersist();
    }
  }

  async run<State, Result>(work: Pass<Block, State, Result>, state: State): Promise<Result> {
    return (await runPass(this.call, this.blocks, work, state)) as Result;
  }

  /** The same rows, with other labels or weights, which each pass works out again. */
  revised(revise: (block: Block) => Block): Passable {
    const data = new Instances(this.call, this.call.step(this.blocks, 'reweightedRows').map(revise), this.parts);
    return Object.assign(data, { size: this.size });
  }

  /** The weight of each class, from 0 to the highest label. */
  async classWeights(): Promise<number[]> {
    const weighed = await this.run(weighLabels, this.parts.label ?? 'the labels');
    return tabulate(Math.max(...weighed.keys()) + 1, (label) => weighed.get(label) ?? 0);
  }

  private async measure(): Promise<void> {
    const { call, parts } = this;
    const measured = await runPass(call, this.blocks, measure, null);
    if (!measured) throw new SparkError(errors.noRows(call.operation, parts.features));
    const [size, otherSize] = measured.sizes;
    if (otherSize !== undefined) throw sizeMismatch(size, otherSize, parts.features);
    Object.assign(this, { rows: measured.rows, weight: measured.weight, size });
  }
}
