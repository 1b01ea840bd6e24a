import { registerNames } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { Vector } from '../linalg/vector.ts';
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
registerNames('ml', { positiveScore });

/** The column that `param` names, with the stage's labels and weights. */
export function scoredRows(call: LibraryCall, dataset: DataFrame, stage: Params, param: string): RDD<Scored> {
  const isClass = param === 'predictionCol';
  const columns: [string, ...Form[]][] = [
    isClass ? [stage.getOrDefault(param), 'number'] : [stage.getOrDefault(param), 'vector', 'number'],
    [stage.getOrDefault('labelCol'), 'number'],
  ];
  if (stage.settingOf('weightCol')) columns.push([stage.getOrDefault('weightCol'), 'number']);
  const rows = tuplesOf<[number, number]>(call, dataset, stage, columns);
  return (isClass ? rows : rows.map(positiveScore)) as RDD<Scored>;
}
