import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { arrayOf, field, FLOAT, INT, structOf } from '../../sql/types/data-type.ts';
import { largest, lowerBound } from '../linalg/arrays.ts';
import { columnName, inputOf, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { addColumns, distinctIntegers, frameOf, schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, between, choice, flag, float, int, text } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { hint, maxIter, predictionCol, regParam, sparkSeed } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { tuplesOf } from '../pipeline/training-data.ts';
import { trainAls, type Factors } from '../train/als.ts';
import type { Rating } from '../train/ratings.ts';

const PREDICTING = {
  userCol: text("The column of users' ids, which are whole numbers.", 'user'),
  itemCol: text("The column of items' ids, which are whole numbers.", 'item'),
  predictionCol,
  coldStartStrategy: choice('What a row gets whose user or item was not in the training data.', ['nan', 'drop']),
  blockSize: hint(4096),
};

/** Alternating least squares: finds factors for users and for items whose dot products are near the ratings. */
export class ALS extends estimator({
  ...PREDICTING,
  ratingCol: text('The column of ratings.', 'rating'),
  rank: int('The number of factors.', 10, between(1, 1000)),
  implicitPrefs: flag('Whether ratings are evidence of interest, such as plays, rather than grades.', false),
  alpha: float('How much confidence each unit of an implicit rating adds.', 1, atLeast(0)),
  nonnegative: flag('Whether factors are kept from being negative.', false),
  maxIter: maxIter(10),
  regParam: regParam(0.1),
  seed: sparkSeed,
  numUserBlocks: int('The number of groups of users, each of which draws its first factors apart.', 10, atLeast(1)),
  numItemBlocks: int('The same for items.', 10, atLeast(1)),
  intermediateStorageLevel: text(hint(0).doc, 'MEMORY_AND_DISK'),
  finalStorageLevel: text(hint(0).doc, 'MEMORY_AND_DISK'),
  checkpointInterval: hint(10),
})<ALSModel> {
  /** @internal An RDD holds `[user, item, rating]`. */
  async train(call: LibraryCall, dataset: Dataset): Promise<ALSModel> {
    const names = [this.getUserCol(), this.getItemCol(), this.getRatingCol()];
    const ratings = tuplesOf<Rating>(
      call,
      dataset,
      this,
      names.map((name) => [name, 'number']),
    );
    return this.bequeath(new ALSModel(await trainAls(call, ratings, names.map(columnName), this.settings)));
  }
}

type Side = 'users' | 'items';
const OTHER = { users: 'items', items: 'users' } as const;

export class ALSModel extends model(PREDICTING)<Record<Side, Factors>> {
  get rank(): number {
    return this.state.users.values.length / this.state.users.ids.length;
  }

  get userFactors(): DataFrame {
    return this.factorFrame('users');
  }

  get itemFactors(): DataFrame {
    return this.factorFrame('items');
  }

  /** NaN for a user or an item that it was not trained on. */
  predict(user: number, item: number): number {
    const [row, column] = [this.positionOf('users', user), this.positionOf('items', item)];
    return row < 0 || column < 0 ? NaN : this.score(row, column);
  }

  /** @internal */
  override get facts(): object {
    return { rank: this.rank };
  }

  /** @internal The rating, or none for an unknown user or item. */
  rate(user: number, item: number): Rating[] {
    const rating = this.predict(user, item);
    return Number.isNaN(rating) ? [] : [[user, item, rating]];
  }

  /** The best items for a user, with their predicted ratings. */
  recommendProducts(user: number, num: number): [item: number, rating: number][] {
    return this.best('users', user, num) ?? unknown('user', user);
  }

  recommendUsers(item: number, num: number): [user: number, rating: number][] {
    return this.best('items', item, num) ?? unknown('item', item);
  }

  recommendForAllUsers(numItems: number): DataFrame {
    return this.recommend('users', numItems);
  }

  recommendForAllItems(numUsers: number): DataFrame {
    return this.recommend('items', numUsers);
  }

  recommendForUserSubset(dataset: DataFrame, numItems: number): DataFrame {
    return this.recommend('users', numItems, dataset);
  }

  recommendForItemSubset(dataset: DataFrame, numUsers: number): DataFrame {
    return this.recommend('items', numUsers, dataset);
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const inputs = [this.getUserCol(), this.getItemCol()].map((name) => inputOf(this, schema, name, 'number'));
    const dropsNull = this.getColdStartStrategy() === 'drop';
    const compute = (user: number, item: number): number | null => {
      const rating = this.predict(user, item);
      return dropsNull && Number.isNaN(rating) ? null : rating;
    };
    return [{ name: this.getPredictionCol(), dataType: FLOAT, inputs, compute, dropsNull }];
  }

  /** @internal Null for an unknown id. */
  best(side: Side, id: number, num: number): [number, number][] | null {
    const [own, { ids }] = [this.positionOf(side, id), this.state[OTHER[side]]];
    if (own < 0) return null;
    const scores = new Float32Array(ids.length);
    for (let other = 0; other < ids.length; other++)
      scores[other] = side === 'users' ? this.score(own, other) : this.score(other, own);
    return largest(scores, num).map((other) => [ids[other], scores[other]]);
  }

  private score(user: number, item: number): number {
    const [{ users, items }, { rank }] = [this.state, this];
    let total = 0;
    for (let j = 0; j < rank; j++) total += users.values[user * rank + j] * items.values[item * rank + j];
    return Math.fround(total);
  }

  private positionOf(side: Side, id: number): number {
    const at = lowerBound(this.state[side].ids, id);
    return this.state[side].ids[at] === id ? at : -1;
  }

  /** @internal */
  factorsOf(side: Side): [id: number, factors: number[]][] {
    const [{ ids, values }, { rank }] = [this.state[side], this];
    return Array.from(ids, (id, at) => [id, Array.from(values.subarray(at * rank, (at + 1) * rank))]);
  }

  private factorFrame(side: Side): DataFrame {
    return frameOf(this.factorsOf(side), [field('id', INT, false), field('features', arrayOf(FLOAT, false))]);
  }

  private recommend(side: Side, num: number, subset?: DataFrame): DataFrame {
    const names = { users: this.getUserCol(), items: this.getItemCol() };
    const ids = subset
      ? distinctIntegers(subset, inputOf(this, schemaOf(subset), names[side], 'number'))
      : frameOf(
          Array.from(this.state[side].ids, (id) => [id]),
          [field(names[side], INT, false)],
        );
    return addColumns(ids, new Recommendations({ model: this, side, num, names }));
  }
}

/** Scores every candidate for each id in a frame, on the executors. */
class Recommendations extends model({})<{ model: ALSModel; side: Side; num: number; names: Record<Side, string> }> {
  override columns(schema: Schema): NewColumn[] {
    const { model: factors, side, num, names } = this.state;
    const dataType = arrayOf(structOf([field(names[OTHER[side]], INT), field('rating', FLOAT)]));
    const inputs = [inputOf(this, schema, names[side], 'number')];
    return [
      {
        name: 'recommendations',
        dataType,
        inputs,
        compute: (id: number) => factors.best(side, id, num),
        dropsNull: true,
      },
    ];
  }
}

function unknown(what: string, id: number): never {
  throw new SparkError(`The model was not trained on the ${what} ${id}.`);
}

registerClasses({ ALS, ALSModel, Recommendations });
