// The module 'scala/ml'. The models of mllib are those of ml, fitted to a DataFrame made of the RDD.
import * as ml from '../../ml/index.ts';
import type { RDD } from '../../rdd/index.ts';
import { SparkSession, type DataFrame } from '../../sql/index.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { Collection } from '../library/collections/index.ts';
import { double } from '../library/numbers.ts';
import { CaseClass } from '../library/values.ts';
import { createDataset, leafEncoder, plain, productEncoder, stateOf } from './sql/index.ts';

export * from '../../ml/index.ts';

export class Rating extends CaseClass {
  readonly rating: ReturnType<typeof double>;

  constructor(
    readonly user: number,
    readonly product: number,
    rating: number,
  ) {
    super();
    this.rating = double(rating);
  }

  get productPrefix(): string {
    return 'Rating';
  }

  override get productValues(): unknown[] {
    return [this.user, this.product, this.rating];
  }
}

export const pointAsTuple = ({ label, features }: ml.LabeledPoint): unknown[] => [double(label), features];
export const vectorAsTuple = (features: ml.Vector): unknown[] => [features];

const COLUMNS = {
  points: { label: 'Double', features: 'Vector' },
  vectors: { features: 'Vector' },
  ratings: { user: 'Int', item: 'Int', rating: 'Double' },
};

function frameOf(data: RDD<never>, kind: keyof typeof COLUMNS): DataFrame {
  const records = kind === 'ratings' ? data : data.map((kind === 'points' ? pointAsTuple : vectorAsTuple) as never);
  const encoder = productEncoder(Object.keys(COLUMNS[kind]), Object.values(COLUMNS[kind]).map(leafEncoder));
  return createDataset(stateOf(new SparkSession(data.sparkContext)), records, encoder);
}

export const fit = (estimator: ml.Estimator, data: RDD<never>, kind: keyof typeof COLUMNS): Promise<unknown> =>
  estimator.fit(frameOf(data, kind));

export function scale(model: ml.StandardScalerModel, vector: ml.Vector): ml.Vector {
  const { mean, std } = model;
  const [isCentred, isScaled] = [model.getWithMean(), model.getWithStd()];
  return (isCentred ? vector.toDense() : vector).mapActive((value, at) => {
    const deviation = std.apply(at);
    return (value - (isCentred ? mean.apply(at) : 0)) * (!isScaled ? 1 : deviation === 0 ? 0 : 1 / deviation);
  });
}

export const scaling = shippable(
  'scala.scaling',
  (model: ml.StandardScalerModel) => (vector: ml.Vector) => scale(model, vector),
);

export const predicting = shippable(
  'scala.predicting',
  (model: { predict(vector: ml.Vector): number }) => (vector: ml.Vector) => model.predict(vector),
);

/** The value of a parameter whose type the declarations leave open. */
export const plainSetting = (value: unknown): unknown =>
  value instanceof Collection ? value.items.map(plainSetting) : plain(value);

export const rating = shippable('scala.rating', (model: ml.ALSModel) => ([user, product]: number[]): Rating[] => {
  const score = model.predict(user, product);
  return Number.isNaN(score) ? [] : [new Rating(user, product, score)];
});
