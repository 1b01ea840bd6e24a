import type { Vector } from '../linalg/vector.ts';
import type { Transformer } from './stages.ts';
import { columnsOf } from './training-data.ts';
import { VECTOR } from './vector-types.ts';

/** What a stage that reads one column of vectors does to each, for use without a DataFrame. */
export function vectorFunction(stage: Transformer): (vector: Vector) => unknown {
  const [{ compute }] = stage.columns([{ name: columnsOf(stage).features, dataType: VECTOR, nullable: true }]);
  return (vector) => compute(vector as never);
}
