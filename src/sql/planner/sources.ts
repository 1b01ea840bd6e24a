// Sources that need no file: rows held by the driver, and ranges of numbers.
import { sliceStart } from '../../engine/lineage/layouts.ts';
import { checkPartitionCount, type NodeDefinition } from '../../engine/lineage/rdd-node.ts';
import { toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import { illegalArgument } from '../errors.ts';
import { newAttribute } from '../expressions/expression.ts';
import { Batch, batchRanges } from '../operators/batch.ts';
import { decodeRows, encodeRows, operator } from '../operators/operator.ts';
import { scan, type Plan } from '../plan/plan.ts';
import type { Source } from '../plan/source.ts';
import { LONG, type Field } from '../types/data-type.ts';
import { add, fitsBits, multiply, type Long } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { rowWidth } from './sizes.ts';

export const layoutOf = (partitions: number, splitOf: (partition: number) => unknown): Partial<NodeDefinition> => ({
  layout: () => ({ partitions, splitOf }),
});

const readSlice = operator('readSlice', ({ split }) => decodeRows(split as Uint8Array).inSlices());

/** `starts` gives where each partition begins; by default the rows are cut evenly, one slice for each core. */
export function batchSource(fields: readonly Field[], rows: Batch, starts?: number[]): Source {
  return {
    name: 'LocalTableScan',
    detail: '',
    bytes: rows.length * rowWidth(fields.map(({ dataType }) => ({ type: dataType }))),
    rows: rows.length,
    isLocal: true,
    define({ application, define }, { ordinals }) {
      const slices = starts?.length ?? Math.min(rows.length, application.settings.defaultParallelism);
      const startOf = (slice: number): number =>
        starts ? (starts[slice] ?? rows.length) : sliceStart(slice, rows.length, slices);
      const chosen = new Batch(
        rows.length,
        ordinals.map((ordinal) => rows.slots[ordinal]),
      );
      return define(
        readSlice(),
        [],
        layoutOf(slices, (slice) => encodeRows(chosen.slice(startOf(slice), startOf(slice + 1)))),
      );
    },
  };
}

export const localSource = (fields: readonly Field[], rows: Value[][]): Source =>
  batchSource(fields, Batch.ofRows(rows, fields.length));

/** What a SELECT with no FROM reads. */
export const oneRow = (): Plan => scan({ ...localSource([], [[]]), name: 'Scan OneRowRelation', isLocal: false }, []);

function numbersFrom(first: Long, step: number, length: number): RecordColumn {
  if (!fitsBits(first, 32) || !fitsBits(add(first, multiply(step, length)), 32))
    return toColumn(Array.from({ length }, (_, row) => add(first, multiply(step, row))));
  const numbers = new Int32Array(length);
  for (let row = 0, next = Number(first); row < length; row++, next += step) numbers[row] = next;
  return numbers;
}

const readRange = operator('readRange', function* ({ split, width }, start: Long, step: number) {
  const [from, to] = split as number[];
  for (const [begin, end] of batchRanges(to - from)) {
    yield new Batch(
      end - begin,
      width === 0 ? [] : [numbersFrom(add(start, multiply(step, from + begin)), step, end - begin)],
    );
  }
});

export function rangePlan(start: Long, end: Long, step: number, slices: number): Plan {
  const isWhole = [start, end, step].every((number) => typeof number === 'bigint' || Number.isInteger(number));
  if (!isWhole || step === 0 || checkPartitionCount(slices) < 1) {
    throw illegalArgument(
      'INVALID_RANGE',
      `There is no range of whole numbers from ${start} to ${end} in steps of ${step} and ${slices} slices.`,
    );
  }
  const length = Math.max(0, Math.ceil(Number(BigInt(end) - BigInt(start)) / step));
  const detail = `(${start}, ${end}, step=${step}, splits=${slices})`;
  const splitOf = (slice: number): number[] => [slice, slice + 1].map((edge) => sliceStart(edge, length, slices));
  const source: Source = {
    name: 'Range',
    detail,
    key: `Range ${detail}`,
    bytes: 8 * length,
    rows: length,
    ranges: { partitions: slices, ascending: step > 0 },
    define: ({ define }) => define(readRange(start, step), [], layoutOf(slices, splitOf)),
  };
  return scan(source, [newAttribute('id', LONG, false)]);
}
