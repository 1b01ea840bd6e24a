// Reads a stage's columns of a dataset for training.
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { RDD } from '../../rdd/rdd.ts';
import { packBlock, packColumns, POINTS, VECTORS, type Block, type Parts } from '../data/block.ts';
import { asOneChunk, inRuns, joinChunks, type Chunk } from '../data/chunk.ts';
import { Instances } from '../data/instances.ts';
import { Vector } from '../linalg/vector.ts';
import { columnName, inputOf, type Form } from './columns.ts';
import { chunksOf, rowsOf, schemaOf } from './frames.ts';
import type { Params } from './params.ts';
import type { Dataset } from './stages.ts';

const onlyValue = ([value]: unknown[]): unknown => value;
registerNames('ml.rows', { onlyValue });

/** A row has the features, and then those of these parts that the model reads. */
const NUMBERS = ['label', 'weight', 'extra'] as const;

/** A piece fits the processor's cache, but has a row for each feature at least, to be worth its statistics. */
function pieceLength({ columns: [[first]] }: Chunk): number {
  if (!(first instanceof Vector)) return 1024;
  return Math.max(1024, first.size, Math.ceil(2 ** 15 / (first.values.length + 1)));
}

const packChunks = shippable(
  'ml.packChunks',
  (read: string[], parts: Parts, inPieces: boolean) =>
    function* (chunks: Iterable<Chunk>): Iterable<Block> {
      for (const run of inPieces ? inRuns(chunks, pieceLength) : [chunks]) {
        const [given, ...numbers] = joinChunks(run, read.length + 1);
        const features =
          typeof given[0] === 'number' ? Array.from(given, (value) => (value === null ? null : [value])) : given;
        yield packColumns({ features, ...Object.fromEntries(read.map((part, at) => [part, numbers[at]])) }, parts);
      }
    },
);

export interface TrainingColumns {
  kind: string;
  features: string;
  label?: string;
  weight?: string;
  extra?: string;
  allowsNaN?: boolean;
  /** Whether the features may be a column of single numbers. */
  allowsNumber?: boolean;
  /** Whether a DataFrame's partition comes as many small blocks, which is quicker for rows that are read once. */
  inPieces?: boolean;
}

/** The columns that a stage's parameters name. */
export function columnsOf(stage: Params): TrainingColumns {
  const named = (param: string) => (stage.hasParam(param) && (stage.settingOf(param) as string)) || undefined;
  const features = named('featuresCol') ?? stage.getOrDefault<string>('inputCol');
  return { kind: stage.kind, features, label: named('labelCol'), weight: named('weightCol') };
}

/** Each partition's rows as a block, and what to call their parts. */
export function blocksOf(call: LibraryCall, dataset: Dataset, columns: TrainingColumns) {
  const { features, label, allowsNaN, allowsNumber, inPieces = false } = columns;
  if (dataset instanceof RDD) {
    const parts = { ...(label ? POINTS : VECTORS), weight: columns.weight && "the RDD's weights", allowsNaN };
    return { blocks: call.step(dataset).mapPartitions(packBlock(parts)), parts };
  }
  const [schema, read] = [schemaOf(dataset), NUMBERS.filter((part) => columns[part])];
  const forms: Form[] = allowsNumber ? ['vector', 'number'] : ['vector', 'numbers'];
  const numbers = read.map((part) => inputOf(columns, schema, String(columns[part]), 'number'));
  const chunks = chunksOf(call, dataset, [inputOf(columns, schema, features, ...forms), ...numbers]);
  const names = Object.fromEntries(read.map((part) => [part, columnName(String(columns[part]))]));
  const parts = { ...names, features: columnName(features), allowsNaN };
  return { blocks: call.step(chunks).mapPartitions(packChunks(read, parts, inPieces)), parts };
}

export function withInstances<Result>(
  call: LibraryCall,
  dataset: Dataset,
  columns: TrainingColumns,
  work: (data: Instances) => Promise<Result>,
): Promise<Result> {
  const { blocks, parts } = blocksOf(call, dataset, columns);
  return Instances.during(call, blocks, parts, work);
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

/** The same, by column, for columns of one form. */
export function chunksIn(
  call: LibraryCall,
  dataset: Dataset,
  stage: { kind: string },
  names: string[],
  form: Form,
): RDD<Chunk> {
  if (dataset instanceof RDD) return (call.step(dataset) as RDD<unknown[]>).mapPartitions(asOneChunk(names.length));
  return chunksOf(
    call,
    dataset,
    names.map((name) => inputOf(stage, schemaOf(dataset), name, form)),
  );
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
