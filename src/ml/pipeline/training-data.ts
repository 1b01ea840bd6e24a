// Reads a stage's columns of a dataset for training.
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { RDD } from '../../rdd/rdd.ts';
import { POINTS, VECTORS, type Instance } from '../data/block.ts';
import { Instances } from '../data/instances.ts';
import { columnName, inputOf, type Form } from './columns.ts';
import { rowsOf, schemaOf } from './frames.ts';
import type { Params } from './params.ts';
import type { Dataset } from './stages.ts';

const onlyValue = ([value]: unknown[]): unknown => value;
registerNames('ml.rows', { onlyValue });

/** A row has the features, and then those of these parts that the model reads. */
const NUMBERS = ['label', 'weight', 'extra'] as const;

const toInstances = shippable('ml.toInstances', (read: string[]) => {
  const [label, weight, extra] = NUMBERS.map((part) =>
    read.includes(part) ? read.indexOf(part) + 1 : read.length + 1,
  );
  return (row: unknown[]): Instance => ({
    features: typeof row[0] === 'number' ? [row[0]] : row[0],
    label: row[label],
    weight: row[weight],
    extra: row[extra],
  });
});

export interface TrainingColumns {
  kind: string;
  features: string;
  label?: string;
  weight?: string;
  extra?: string;
  allowsNaN?: boolean;
  /** Whether the features may be a column of single numbers. */
  allowsNumber?: boolean;
}

/** The columns that a stage's parameters name. */
export function columnsOf(stage: Params): TrainingColumns {
  const named = (param: string) => (stage.hasParam(param) && (stage.settingOf(param) as string)) || undefined;
  const features = named('featuresCol') ?? stage.getOrDefault<string>('inputCol');
  return { kind: stage.kind, features, label: named('labelCol'), weight: named('weightCol') };
}

/** Rows as instances, and what to call their parts. */
export function instancesOf(call: LibraryCall, dataset: Dataset, columns: TrainingColumns) {
  const { features, label, allowsNaN, allowsNumber } = columns;
  if (dataset instanceof RDD) {
    const parts = { ...(label ? POINTS : VECTORS), weight: columns.weight && "the RDD's weights", allowsNaN };
    return { records: call.step(dataset), parts };
  }
  const [schema, read] = [schemaOf(dataset), NUMBERS.filter((part) => columns[part])];
  const forms: Form[] = allowsNumber ? ['vector', 'number'] : ['vector', 'numbers'];
  const numbers = read.map((part) => inputOf(columns, schema, String(columns[part]), 'number'));
  const rows = rowsOf(call, dataset, [inputOf(columns, schema, features, ...forms), ...numbers]);
  const names = Object.fromEntries(read.map((part) => [part, columnName(String(columns[part]))]));
  return {
    records: rows.map(toInstances(read)) as RDD<unknown>,
    parts: { ...names, features: columnName(features), allowsNaN },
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

/** The values of a column, by default the input column. */
export function valuesOf<Value>(
  call: LibraryCall,
  dataset: Dataset,
  stage: Params,
  form: Form,
  name?: string,
): RDD<Value> {
  if (dataset instanceof RDD) return call.step(dataset) as RDD<Value>;
  return tuplesOf<unknown[]>(call, dataset, stage, [[name ?? stage.getOrDefault('inputCol'), form]]).map(
    onlyValue as never,
  );
}
