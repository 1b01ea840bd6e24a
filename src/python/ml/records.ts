// RDDs on their way between Python and the library. This half runs on the executors too.
import type { Computation, PartitionScope } from '../../engine/computation.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { DenseVector, LabeledPoint, SparseVector, type Vector } from '../../ml/linalg/vector.ts';
import { vectorFunction } from '../../ml/pipeline/vector-function.ts';
import type { Transformer } from '../../ml/pipeline/stages.ts';
import { format } from '../../rdd/records/format.ts';
import { Records } from '../../rdd/records/records.ts';
import {
  construct,
  float,
  fromValues,
  pythonFormat,
  toValues,
  type PythonRecords,
  type Shipped,
} from '../executor/index.ts';

type VectorRecord = [values: number[]] | [size: number, indices: number[], values: number[]];

const toVector = (record: VectorRecord): Vector =>
  record.length === 1 ? new DenseVector(record[0]) : new SparseVector(...record);

/** The inverses of `_CONVERTERS` in pyspark/_linalg/engine.py. */
const REVIVERS: Record<string, ((record: never) => unknown) | undefined> = {
  vector: toVector,
  point: ([label, features]: [number, VectorRecord]) => new LabeledPoint(label, toVector(features)),
};

export const readPython = shippable('ml.readPython', (kind: string, convert: Shipped | null): Computation => ({
  format,
  compute(scope: PartitionScope<PythonRecords>) {
    const [parent, revive] = [scope.parents()[0], REVIVERS[kind]];
    const values = toValues(parent.open(), convert ?? undefined) as never[];
    const origin = (index: number) => [{ rdd: parent.rdd, partition: parent.partition, index }];
    return Records.ofBatch({ keys: null, values: revive ? values.map(revive) : values }, scope.tap, origin);
  },
}));

export function vectorToPython(vector: Vector, module: string): unknown {
  const values = Float64Array.from(vector.values);
  return vector instanceof SparseVector
    ? construct(`${module}.SparseVector`, vector.size, vector.indices, values)
    : construct(`${module}.DenseVector`, values);
}

/** Every number becomes a float. */
export function recordToPython(record: unknown): unknown {
  if (typeof record === 'number') return float(record);
  if (Array.isArray(record)) return record.map(recordToPython);
  if (!(record instanceof LabeledPoint)) return vectorToPython(record as Vector, 'pyspark.mllib.linalg');
  return construct('pyspark.mllib.regression.LabeledPoint', record.label, recordToPython(record.features));
}

export const writePython = shippable('ml.writePython', (): Computation => ({
  format: pythonFormat,
  compute: (scope: PartitionScope<Records>) =>
    fromValues(Array.from(scope.parents()[0].open().iterator(), recordToPython), scope.tap),
}));

/** A model's method as a function of one record, which holds the arguments if it is an array. */
export const methodOf = shippable('ml.methodOf', (model: Transformer, name: string) => {
  if (name === 'transform') return vectorFunction(model) as (record: unknown) => unknown;
  const method = Reflect.get(model, name).bind(model);
  return (record: unknown): unknown => (Array.isArray(record) ? method(...record) : method(record));
});
