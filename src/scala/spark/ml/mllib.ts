// The models of mllib are those of ml, fitted to an RDD.
import { shippable } from '../../../engine/serialization/index.ts';
import * as ml from '../../../ml/index.ts';
import type { RDD } from '../../../rdd/index.ts';
import { HASH_SEED, hasherOf } from '../../../sql/values/hash.ts';
import { DOUBLE, INT, STRING } from '../../../sql/types/data-type.ts';
import { double } from '../../library/numbers.ts';
import { CaseClass } from '../../library/values.ts';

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

export const ratingAsTuple = ({ user, product, rating }: Rating): number[] => [user, product, Number(rating)];

export const rating = shippable('scala.rating', (model: ml.ALSModel) => ([user, product]: number[]): Rating[] => {
  const score = model.predict(user, product);
  return Number.isNaN(score) ? [] : [new Rating(user, product, score)];
});

export const bestProducts = (model: ml.ALSModel, user: number, count: number): Rating[] =>
  model.recommendProducts(user, count).map(([product, score]) => new Rating(user, product, score));
export const bestUsers = (model: ml.ALSModel, product: number, count: number): Rating[] =>
  model.recommendUsers(product, count).map(([user, score]) => new Rating(user, product, score));

/** A method of a model, as a function for the records of an RDD. */
export const calling = shippable(
  'scala.calling',
  (model: Record<string, (record: unknown) => unknown>, method: string) => (record: unknown) => model[method](record),
);

export class Scaler {
  constructor(readonly model: ml.StandardScalerModel) {}

  transform(vector: ml.Vector): ml.Vector {
    const { model } = this;
    const [isCentred, isScaled] = [model.getWithMean(), model.getWithStd()];
    return (isCentred ? vector.toDense() : vector).mapActive((value, at) => {
      const deviation = model.std.apply(at);
      return (value - (isCentred ? model.mean.apply(at) : 0)) * (!isScaled ? 1 : deviation === 0 ? 0 : 1 / deviation);
    });
  }
}

export class TermWeights {
  readonly idf: ml.Vector;

  constructor(model: ml.IDFModel) {
    this.idf = model.idf;
  }

  transform(vector: ml.Vector): ml.Vector {
    return vector.mapActive((value, at) => value * this.idf.apply(at));
  }
}

/** mllib's HashingTF, which hashes as SQL does and ml's does not. */
export class TermHasher {
  constructor(readonly numFeatures: number) {}

  indexOf(term: unknown): number {
    const type = typeof term === 'string' ? STRING : Number.isInteger(term) ? INT : DOUBLE;
    const hash = hasherOf(type)(type === STRING ? term : Number(term), HASH_SEED);
    return ((hash % this.numFeatures) + this.numFeatures) % this.numFeatures;
  }

  transform(terms: Iterable<unknown>): ml.Vector {
    const counts = new Map<number, number>();
    for (const index of Array.from(terms, (term) => this.indexOf(term)))
      counts.set(index, (counts.get(index) ?? 0) + 1);
    return ml.Vectors.sparse(this.numFeatures, [...counts]);
  }
}

/** Predicts a class or, with two classes and no threshold, gives the score. */
export class LinearClassifier {
  threshold: number | null;

  constructor(readonly model: ml.LogisticRegressionModel | ml.LinearSVCModel) {
    this.threshold = model instanceof ml.LinearSVCModel ? 0 : 0.5;
  }

  predict(features: ml.Vector): number {
    const { model, threshold } = this;
    if (model.numClasses > 2) return model.predict(features);
    const margin = model.coefficients.dot(features) + model.intercept;
    const score = model instanceof ml.LinearSVCModel ? margin : 1 / (1 + Math.exp(-margin));
    return threshold === null ? score : Number(score > threshold);
  }
}

/** `settings` are those of ml's estimator. */
export async function fitLogistic(points: RDD<never>, settings: { statedClasses?: number }): Promise<LinearClassifier> {
  const family = (settings.statedClasses ?? 2) === 2 ? 'binomial' : 'multinomial';
  return new LinearClassifier(
    await new ml.LogisticRegression({ fitIntercept: false, family, ...settings }).fit(points),
  );
}

type TreeModel = Record<'depth' | 'numNodes' | 'getNumTrees', number> & { kind: string; toDebugString: string };

/** mllib's first line, above ml's tests and leaves. */
export function treeText({ kind, depth, numNodes, getNumTrees, toDebugString }: TreeModel): string {
  const purpose = kind.includes('Classification') ? 'classifier' : 'regressor';
  const title = kind.startsWith('DecisionTree')
    ? `DecisionTreeModel ${purpose} of depth ${depth} with ${numNodes} nodes`
    : `TreeEnsembleModel ${purpose} with ${getNumTrees} trees\n`;
  return toDebugString.replace(/^.*/, title);
}
