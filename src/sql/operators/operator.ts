// How an operator of a query becomes an RDD: its records are batches, and its tap sees them as rows of text.
import type { Action, Computation, PartitionScope, RecordFormat, SinkScope } from '../../engine/computation.ts';
import { CELL_SEPARATOR } from '../../engine/events/records.ts';
import type { PartitionTap } from '../../engine/executor/partition-tap.ts';
import { deserialize, serialize, shippable } from '../../engine/serialization/index.ts';
import { preview } from '../../rdd/records/preview.ts';
import { held, sizeOfVector } from '../columns/holding.ts';
import type { DataType } from '../types/data-type.ts';
import { formatterOf } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import { Batch, type PackedBatch } from './batch.ts';

export type Rows = Iterable<Batch>;

/** The columns that an operator gives. A type is null for an aggregate's state that has none. */
export interface Shape {
  types: (DataType | null)[];
  timeZone: string;
}

export type Operator = (shape: Shape) => Computation;

export interface OperatorScope extends PartitionScope<Rows> {
  width: number;
  /** The rows of a narrow parent. */
  input(dependency?: number): Rows;
}

const LONGEST_CELL = 200;

/** No more of an array than this can show in a cell. */
const shortened = (value: Value, type: DataType | null): Value =>
  type?.kind === 'array' && Array.isArray(value) ? value.slice(0, LONGEST_CELL) : value;

export function rowTextOf({ types, timeZone }: Shape): (row: Value[]) => string {
  const formats = types.map((type) => (type ? formatterOf(type, timeZone, 'show') : preview));
  const clip = (text: string): string => (text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL - 1)}…` : text);
  return (row) =>
    row
      .map((value, at) => clip(formats[at](shortened(value, types[at]))).replaceAll(CELL_SEPARATOR.trim(), '|'))
      .join(CELL_SEPARATOR);
}

/** Adds the time that each batch takes to come, without that of its reader. */
function* timed(rows: Rows, tap: PartitionTap): Rows {
  let asked = performance.now();
  const arrive = (): void => void (tap.ms = (tap.ms ?? 0) + performance.now() - asked);
  for (const batch of rows) {
    arrive();
    yield batch;
    asked = performance.now();
  }
  arrive();
}

/** Counts and samples the rows as they pass, and gives each batch its place in the partition. */
function* traced(rows: Rows, tap: PartitionTap, shape: Shape): Rows {
  const textOf = rowTextOf(shape);
  for (const given of timed(rows, tap)) {
    if (given.length === 0) continue;
    tap.expect(tap.count + given.length);
    for (let row = 0; row < given.length && tap.count + row < tap.limit; row++) {
      tap.sample(textOf(given.row(row)));
      for (const id of given.ancestry(row)) if (id) tap.link(id.rdd, id.partition, id.index);
    }
    const batch = new Batch(given.length, given.slots);
    batch.origin = { rdd: tap.rdd, partition: tap.partition, index: tap.count };
    tap.count += batch.length;
    yield batch;
  }
  tap.complete = true;
}

/** The same storage, without what reading it has remembered. */
const afresh = (batch: Batch): Batch => new Batch(batch.length, batch.slice(0, batch.length).slots);

export const encodeRows = (batch: Batch): Uint8Array => serialize(batch.pack());
export const decodeRows = (bytes: Uint8Array): Batch => Batch.unpack(deserialize(bytes) as PackedBatch);

export const formatOf = shippable('sql.format', (shape: Shape): RecordFormat<Rows, Batch[]> => ({
  hold: (rows) =>
    Array.from(rows, (batch) => afresh(batch.withSlots(batch.slots.map((own, at) => held(own, shape.types[at]))))),
  sizeOf: (batches) => batches.flatMap(({ slots }) => slots).reduce((sum, vector) => sum + sizeOfVector(vector), 0),
  read: (batches, tap) => traced(batches.map(afresh), tap, shape),
  encode: (batches) => encodeRows(Batch.concat(batches, shape.types.length)),
  decode: (bytes) => [...decodeRows(bytes).inSlices()],
}));

/** Declares an operator by how it makes a partition. Its arguments travel to the tasks. */
export function operator<Args extends unknown[]>(
  name: string,
  compute: (scope: OperatorScope, ...args: Args) => Rows,
): (...args: Args) => Operator {
  const make = shippable(`sql.${name}`, (shape: Shape, args: Args) => ({
    format: formatOf(shape),
    compute(scope: PartitionScope<Rows>): Rows {
      function* input(dependency = 0): Rows {
        for (const parent of scope.parents(dependency)) yield* parent.open();
      }
      return traced(compute({ ...scope, width: shape.types.length, input }, ...args), scope.tap, shape);
    },
  }));
  return (...args) =>
    (shape) =>
      make(shape, args);
}

/** Declares what the last tasks of a stage do with their rows. */
export function rowAction<Args extends unknown[], Result>(
  name: string,
  run: (rows: Rows, scope: SinkScope, ...args: Args) => Result,
): (...args: Args) => Action<unknown, Result> {
  return shippable(`sql.${name}`, (...args: Args) => ({
    run: (rows: Rows, scope: SinkScope) => run(rows, scope, ...args),
  }));
}
