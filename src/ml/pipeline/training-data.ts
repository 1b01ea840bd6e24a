// Reads a stage's columns of a dataset for training.
import { registerNames } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { RDD } from '../../rdd/rdd.ts';
import { POINTS, VECTORS, type Instance } from '../data/block.ts';
import { Instances } from '../data/instances.ts';
import { columnName, inputOf, type Form } from './columns.ts';
import { rowsOf, schemaOf } from './frames.ts';
import type { Params } from './params.ts';
import type { Dataset } from './stages.ts';

const tasks = {
  labelled: ([features, label, weight]: unknown[]): Instance => ({ features, label, weight }),
  unlabelled: ([features, weight]: unknown[]): Instance => ({ features, weight }),
  onlyValue: ([value]: unknown[]): unknown => value,
};
registerNames('ml.rows', tasks);

export interface TrainingColumns {
  kind: string;
  features: string;
  label?: string;
  weight?: string;
  allowsNaN?: boolean;
}

/** The columns that a stage's parameters name. */
export function columnsOf(stage: Params): TrainingColumns {
  const named = (param: string) => (stage.hasParam(param) && (stage.settingOf(param) as string)) || undefined;
  const features = named('featuresCol') ?? stage.getOrDefault<string>('inputCol');
  return { kind: stage.kind, features, label: named('labelCol'), weight: named('weightCol') };
}

/** Rows as instances, and what to call their parts. */
export function instancesOf(call: LibraryCall, dataset: Dataset, columns: TrainingColumns) {
  const { features, label, weight, allowsNaN } = columns;
  if (dataset instanceof RDD)
    return { records: call.step(dataset), parts: { ...(label ? POINTS : VECTORS), allowsNaN } };
  const schema = schemaOf(dataset);
  const numbers = [label, weight].flatMap((name) => (name ? [inputOf(columns, schema, name, 'number')] : []));
  const rows = rowsOf(call, dataset, [inputOf(columns, schema, features, 'vector', 'numbers'), ...numbers]);
  return {
    records: rows.map(label ? tasks.labelled : tasks.unlabelled) as RDD<unknown>,
    parts: {
      features: columnName(features),
      label: label && columnName(label),
      weight: weight && columnName(weight),
      allowsNaN,
    },
  };
}

export function withInstances<Result>(
  call: LibraryCall,
  dataset: Dataset,
  columns: TrainingColumns,
  work: (data: Instances) => Promise<Result>,
): Promise<Result> {
  const { records, parts } = instancesOf(call, dataset, columns);
  return Instances.during(call, records, parts, work);
}

/** Arrays of the values of some columns. An RDD is taken to hold such arrays already. */
export function tuplesOf<Tuple>(
  call: LibraryCall,
  dataset: Dataset,
  stage: { kind: string },
  columns: [name: string, ...forms: Form[]][],
): RDD<Tuple> {
  if (dataset instanceof RDD) return call.step(dataset) as RDD<Tuple>;
  const inputs = columns.map(([name, ...forms]) => inputOf(stage, schemaOf(dataset), name, ...forms));
  return rowsOf(call, dataset, inputs) as RDD<Tuple>;
}

/** The values of the input column. */
export function valuesOf<Value>(call: LibraryCall, dataset: Dataset, stage: Params, form: Form): RDD<Value> {
  if (dataset instanceof RDD) return call.step(dataset) as RDD<Value>;
  return tuplesOf<unknown[]>(call, dataset, stage, [[stage.getOrDefault('inputCol'), form]]).map(
    tasks.onlyValue as never,
  );
}
