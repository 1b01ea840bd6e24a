import { registerNames } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { toVector, Vector } from '../linalg/vector.ts';
import type { Scored } from '../metrics/scored.ts';
import type { Form } from '../pipeline/columns.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import type { Params } from '../pipeline/params.ts';
import { tuplesOf } from '../pipeline/training-data.ts';

/** Of a vector of two classes' scores, the positive class's counts. */
const positiveScore = ([score, ...rest]: [number | Vector, number]): Scored => [
  score instanceof Vector ? score.apply(1) : score,
  ...rest,
];
const chanceOfLabel = ([chances, label, ...rest]: [Vector | number[], number]): Scored => [
  toVector(chances, 'a probability').apply(label),
  label,
  ...rest,
];
registerNames('ml', { positiveScore, chanceOfLabel });

function withLabels<Row>(
  call: LibraryCall,
  dataset: DataFrame,
  stage: Params,
  param: string,
  ...forms: Form[]
): RDD<Row> {
  const columns: [string, ...Form[]][] = [
    [stage.getOrDefault(param), ...forms],
    [stage.getOrDefault('labelCol'), 'number'],
  ];
  if (stage.hasParam('weightCol') && stage.settingOf('weightCol'))
    columns.push([stage.getOrDefault('weightCol'), 'number']);
  return tuplesOf(call, dataset, stage, columns);
}

/** The column that `param` names, with the stage's labels and weights. */
export function scoredRows(call: LibraryCall, dataset: DataFrame, stage: Params, param: string): RDD<Scored> {
  if (param === 'predictionCol') return withLabels(call, dataset, stage, param, 'number');
  return withLabels<[Vector, number]>(call, dataset, stage, param, 'vector', 'number').map(
    positiveScore,
  ) as RDD<Scored>;
}

/** The probability of each row's own label, in place of a prediction. */
export const chancesOfLabels = (call: LibraryCall, dataset: DataFrame, stage: Params): RDD<Scored> =>
  withLabels<[Vector, number]>(call, dataset, stage, 'probabilityCol', 'vector', 'numbers').map(
    chanceOfLabel,
  ) as RDD<Scored>;
