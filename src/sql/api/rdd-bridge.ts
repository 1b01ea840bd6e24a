// Between DataFrames and RDDs of TypeScript values.
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { computation } from '../../rdd/records/format.ts';
import { Records } from '../../rdd/records/records.ts';
import { Batch } from '../operators/batch.ts';
import { operator, type Operator, type Rows } from '../operators/operator.ts';
import type { Source } from '../plan/source.ts';
import type { StructType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { toExternal, toInternal } from './row.ts';

export const asRecords = computation(
  'rowsAsRecords',
  (scope, schema: StructType, convert?: (row: Value[]) => unknown) => {
    const [parent] = scope.parents();
    function* read(): Iterable<unknown> {
      for (const batch of parent.open() as unknown as Rows)
        for (const row of batch.rows()) yield convert ? convert(row) : toExternal(row, schema);
    }
    return Records.ofIterable(read(), scope.tap, (index) => [{ rdd: parent.rdd, partition: parent.partition, index }]);
  },
);

/** The chosen columns of rows that were made one for one from a parent's records. */
export function batchOfRecords(
  rows: Value[][],
  ordinals: number[],
  { rdd, partition }: { rdd: number; partition: number },
): Batch {
  return Batch.ofRows(
    rows.map((row) => ordinals.map((at) => row[at])),
    ordinals.length,
    (index) => [{ rdd, partition, index }],
  );
}

export const asRows = operator(
  'recordsAsRows',
  function* (scope, schema: StructType, ordinals: number[], convert?: (record: unknown) => Value[]) {
    const [parent] = scope.parents();
    const records = (parent.open() as unknown as Records).iterator();
    yield batchOfRecords(
      Array.from(
        records,
        (record) =>
          convert?.(record) ?? (toInternal(typeof record === 'object' ? record : [record], schema) as Value[]),
      ),
      ordinals,
      parent,
    );
  },
);

export const existingRdd = (parent: () => RddNode, read: (ordinals: number[]) => Operator): Source => ({
  name: 'Scan ExistingRDD',
  detail: '',
  bytes: Infinity,
  define: ({ define }, { ordinals }) => define(read(ordinals), [parent()]),
});
