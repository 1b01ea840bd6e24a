// The columns that models add.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { argmax } from '../linalg/arrays.ts';
import { checkSize, DenseVector, toVector, type Vector } from '../linalg/vector.ts';
import { scalarMetadata, vectorMetadata } from '../pipeline/attributes.ts';
import { columnName, inputOf, type Input, type NewColumn, type Schema } from '../pipeline/columns.ts';
import type { Params } from '../pipeline/params.ts';
import { VECTOR } from '../pipeline/vector-types.ts';

export type Features = Vector | readonly number[];

interface Predictor extends Params {
  readonly numFeatures: number;
}

export function checkFeatures(model: Predictor, given: unknown, what = 'the vector given to the model'): Vector {
  const vector = checkSize(toVector(given, what), model.numFeatures, what);
  if (!vector.values.includes(NaN)) return vector;
  throw new SparkError(errors.notANumberInVector(what, vector));
}

/** A column computed from the features. A parameter that is '' or has no value asks for none. */
export function fromFeatures(
  model: Predictor,
  schema: Schema,
  param: string,
  output: Pick<NewColumn, 'dataType' | 'metadata'>,
  compute: (features: Vector) => unknown,
): NewColumn[] {
  const input = inputOf(model, schema, model.getOrDefault('featuresCol'), 'vector', 'numbers');
  const [name, what] = [model.settingOf(param) as string | undefined, `a vector in ${columnName(input.name)}`];
  return name
    ? [{ name, inputs: [input], ...output, compute: (given: unknown) => compute(checkFeatures(model, given, what)) }]
    : [];
}

/** How a classifier gets from features to a class, by way of each class's score. */
export interface Classifier {
  scores(features: Vector): number[];
  probabilities?(scores: readonly number[]): number[];
  /** By default the class with the highest probability over its threshold, or else with the highest score. */
  choose?(scores: readonly number[]): number;
}

/** The scores of two classes, from the positive one's. */
export const bothWays = (margin: number): number[] => [-margin, margin];

function chooser(model: Params, { choose, probabilities }: Classifier): (scores: readonly number[]) => number {
  const thresholds = model.hasParam('thresholds') ? (model.settingOf('thresholds') as number[] | undefined) : undefined;
  if (!thresholds || !probabilities) return choose ?? argmax;
  return (scores) => {
    if (scores.length !== thresholds.length) {
      throw new SparkError(`${model.kind} has ${scores.length} classes, but ${thresholds.length} thresholds.`);
    }
    return argmax(probabilities(scores).map((probability, k) => probability / thresholds[k]));
  };
}

export const classify = (model: Predictor, classifier: Classifier, features: Features): number =>
  chooser(model, classifier)(classifier.scores(checkFeatures(model, features)));

export function classifierColumns(
  model: Predictor & { numClasses: number },
  classifier: Classifier,
  schema: Schema,
): NewColumn[] {
  const { scores, probabilities } = classifier;
  const perClass = { dataType: VECTOR, metadata: vectorMetadata(model.numClasses) };
  const raw = fromFeatures(
    model,
    schema,
    'rawPredictionCol',
    perClass,
    (features) => new DenseVector(scores(features)),
  );
  const inputs = raw.map(({ name }): Input => ({ name, dataType: VECTOR, nullable: true, form: 'vector' }));
  // The scores are the costly part, so the other columns start from theirs.
  const fromScores = (
    param: string,
    output: Pick<NewColumn, 'dataType' | 'metadata'>,
    f: (scores: readonly number[]) => unknown,
  ) =>
    fromFeatures(model, schema, param, output, (features) => f(scores(features))).map((column) =>
      raw.length > 0 ? { ...column, inputs, compute: ({ values }: Vector) => f(values) } : column,
    );
  const label = { dataType: DOUBLE, metadata: scalarMetadata({ type: 'nominal', num_vals: model.numClasses }) };
  return [
    ...raw,
    ...(probabilities ? fromScores('probabilityCol', perClass, (own) => new DenseVector(probabilities(own))) : []),
    ...fromScores('predictionCol', label, chooser(model, classifier)),
  ];
}
