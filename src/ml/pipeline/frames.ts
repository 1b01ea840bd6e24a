// All that the library asks of the SQL engine.
import type { Computation } from '../../engine/computation.ts';
import type { RecordId } from '../../engine/events/records.ts';
import { callSite, shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { SparkContext } from '../../rdd/context.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import { Deferred } from '../../rdd/plan/deferred.ts';
import { RDD } from '../../rdd/rdd.ts';
import { computation } from '../../rdd/records/format.ts';
import { preview } from '../../rdd/records/preview.ts';
import { Records } from '../../rdd/records/records.ts';
import { DataFrame } from '../../sql/api/data-frame.ts';
import { Frame } from '../../sql/api/frame.ts';
import { SessionState } from '../../sql/api/session-state.ts';
import { attributesOf, literal } from '../../sql/expressions/expression.ts';
import { call, convert, named, nameOf, type Syntax } from '../../sql/expressions/syntax.ts';
import type { Rows } from '../../sql/operators/operator.ts';
import { scan } from '../../sql/plan/plan.ts';
import { analyzed } from '../../sql/plan/query.ts';
import { localSource } from '../../sql/planner/sources.ts';
import { arrayOf, DOUBLE, INT, isNumeric, LONG, STRING, type DataType, type Field } from '../../sql/types/data-type.ts';
import { Chunk } from '../data/chunk.ts';
import { columnName, findField, type Form, type Input, type NewColumn, type Schema } from './columns.ts';
import type { Transformer } from './stages.ts';

export { DataFrame };

const DRAW = '__draw';

function frameIn(dataset: unknown, operation: string): Frame {
  if (dataset instanceof DataFrame) return dataset.frame;
  const given =
    dataset instanceof RDD
      ? 'an RDD'
      : dataset instanceof Promise
        ? 'a promise. Is an await missing?'
        : preview(dataset);
  throw new TypeError(errors.needsFrame(operation, given));
}

export const callOn = (dataset: unknown, operation: string): LibraryCall =>
  dataset instanceof RDD
    ? LibraryCall.on(dataset, operation)
    : new LibraryCall(frameIn(dataset, operation).state.application, operation);

export const schemaOf = (dataset: DataFrame): Schema => frameIn(dataset, 'This stage').schema.fields;

/** A frame of rows that are on the driver. */
export function frameOf(rows: readonly unknown[][], fields: Field[]): DataFrame {
  const plan = scan(localSource(fields, [...rows]), attributesOf(fields));
  return new DataFrame(new Frame(SessionState.of(SparkContext.getOrCreate().application), analyzed(plan), callSite()));
}

const READ_AS: Partial<Record<Form, DataType>> = { number: DOUBLE, category: STRING, numbers: arrayOf(DOUBLE) };

function read({ name, form }: Input): Syntax {
  const type = READ_AS[form];
  return type ? convert(nameOf(name), type) : nameOf(name);
}

const asTuples = computation('ml.asTuples', (scope) => {
  const [parent] = scope.parents();
  function* tuples(): Iterable<unknown> {
    for (const batch of parent.open() as unknown as Rows) yield* batch.rows();
  }
  return Records.ofIterable(tuples(), scope.tap, (index) => [{ rdd: parent.rdd, partition: parent.partition, index }]);
});

const asChunks = computation('ml.asChunks', (scope) => {
  const [parent] = scope.parents();
  const firstRows: (RecordId | undefined)[] = [];
  function* chunks(): Iterable<Chunk> {
    for (const batch of parent.open() as unknown as Rows) {
      firstRows.push(batch.origin);
      yield new Chunk(batch.columns());
    }
  }
  return Records.ofIterable(chunks(), scope.tap, (index) => [firstRows[index]]);
});

const reader =
  <Item>(shape: () => Computation) =>
  ({ sc, site, operation }: LibraryCall, { frame }: DataFrame, inputs: Input[]): RDD<Item> => {
    const selected = frame.derive(site, 'select', { items: inputs.map((input) => named(read(input), input.name)) });
    const step = sc.begin('rows');
    return sc.wrap(Deferred.inTurn(step, async () => step.defineNarrow(await selected.rdd(site, operation), shape())));
  };

/** The values of some columns, as an array for each row. */
export const rowsOf = reader<unknown[]>(asTuples);
/** The same, many rows at a time. */
export const chunksOf = reader<Chunk>(asChunks);

function refusingNull({ kind }: Transformer, column: NewColumn): NewColumn['compute'] {
  const { compute, inputs, takesNull } = column;
  if (takesNull) return compute;
  const refuse = (at: number): never => {
    throw new SparkError(errors.nullInput(kind, columnName(inputs[at].name)));
  };
  // Most stages read one column, and need no array for each row.
  if (inputs.length === 1) return (value) => (value === null ? refuse(0) : compute(value));
  return (...values) => (values.includes(null as never) ? refuse(values.indexOf(null as never)) : compute(...values));
}

/** The functions are closures, so a task gets them by asking its own copy of the stage. */
const columnFunction = shippable(
  'ml.columnFunction',
  (stage: Transformer, schema: Schema, position: number) => () => refusingNull(stage, stage.columns(schema)[position]),
);

export function addColumns(dataset: DataFrame, stage: Transformer): DataFrame {
  let frame = frameIn(dataset, `${stage.kind}.transform`);
  const [schema, site] = [frame.schema.fields, callSite()];
  stage.columns(schema).forEach(({ name, dataType, metadata, inputs, castTo, dropsNull, replaces }, position) => {
    const isTaken = findField(frame.schema.fields, name) !== undefined;
    if (isTaken && !replaces) throw new SparkError(errors.columnExists(stage.kind, columnName(name)));
    // As on Spark, a number is NULL only where it is computed from a number that is.
    const isNeverNull =
      isNumeric(dataType) &&
      !dropsNull &&
      !inputs.some((input) => isNumeric(findField(frame.schema.fields, input.name)?.dataType ?? dataType));
    const udf = {
      name: stage.kind,
      returns: dataType,
      isStage: true,
      isNeverNull,
      perRow: columnFunction(stage, schema, position),
    };
    const value: Syntax = { kind: 'invoke', udf, args: inputs.map(read) };
    const arg = castTo ? convert(value, castTo) : value;
    const column: Syntax = { kind: 'as', arg, names: [name], metadata };
    frame = isTaken
      ? frame.withColumns(site, [[name, column]])
      : frame.derive(site, 'select', { items: [...frame.output, column] });
    if (dropsNull) frame = frame.derive(site, 'filter', { condition: call('isnotnull', nameOf(name)) });
  });
  return new DataFrame(frame);
}

export const selectDifference = ({ frame }: DataFrame, inputs: Input[], name: string): DataFrame =>
  new DataFrame(frame.derive(callSite(), 'select', { items: [named(call('-', ...inputs.map(read)), name)] }));

export function distinctIntegers({ frame }: DataFrame, { name }: Input): DataFrame {
  const site = callSite();
  return new DataFrame(
    frame.derive(site, 'select', { items: [named(convert(nameOf(name), INT), name)] }).derive(site, 'distinct', {}),
  );
}

/**
 * Each row draws a number in [0, 1), unless `column` has one. `work` gets the rows outside the range and then those inside it, both
 * cached for as long as it runs.
 */
export async function withSplit(
  { site }: LibraryCall,
  { frame }: DataFrame,
  { range, seed, column }: { range: [number, number]; seed: number | bigint; column?: string },
  work: (outside: DataFrame, inside: DataFrame) => Promise<void>,
): Promise<void> {
  const draw = named(column ? nameOf(column) : call('rand', literal(seed, LONG)), DRAW);
  const drawn = frame.derive(site, 'select', { items: [...frame.output, draw] });
  const [low, high] = range.map((bound) => literal(bound, DOUBLE));
  const isInside = call('and', call('>=', nameOf(DRAW), low), call('<', nameOf(DRAW), high));
  const parts = [call('not', isInside), isInside].map((condition) =>
    drawn.derive(site, 'filter', { condition }).drop(site, [DRAW]),
  );
  for (const part of parts) part.cache(site);
  try {
    await work(new DataFrame(parts[0]), new DataFrame(parts[1]));
  } finally {
    for (const part of parts) part.uncache(site);
  }
}
