// A pandas function as a query calls it. pyspark/sql/pandas/_tasks.py is the other side.
import { shippable } from '../../engine/serialization/index.ts';
import type { Portions, UserFunction } from '../../sql/expressions/expression.ts';
import { Batch } from '../../sql/operators/batch.ts';
import { innerTypes, type DataType } from '../../sql/types/data-type.ts';
import type { Value } from '../../sql/values/value.ts';
import { iteratePython, type Shipped } from '../executor/index.ts';
import { packColumn, unpackColumn, type PackedColumn } from './packed-columns.ts';

/** What a function gives: one value a row, one for each list of rows, or rows of the fields of its return type. */
export type PandasForm = 'column' | 'aggregate' | 'table';

/** Lays the lists of a batch end to end. Successive rows of a window often share one, which is then sent once. */
function spreadLists({ rows: lists }: Portions, width: number): Portions {
  const [rows, bounds]: [Value[][], number[]] = [[], []];
  let [last, start]: [Value, number] = [undefined, 0];
  for (const list of lists.column(0) as Value[][][]) {
    if (list !== last) {
      [last, start] = [list, rows.length];
      for (const row of list) rows.push(row);
    }
    bounds.push(start, rows.length);
  }
  return { rows: Batch.ofRows(rows, width), bounds };
}

export const pandasFunction = shippable(
  'python.pandas',
  (name: string, fn: Shipped, returns: DataType, form: PandasForm): UserFunction => ({
    name,
    returns,
    isAggregate: form === 'aggregate',
    *perPartition(steps, given, settings) {
      const types = form === 'aggregate' ? [innerTypes(innerTypes(given[0][0])[0])] : given;
      const resultTypes = form === 'table' ? innerTypes(returns) : [returns];
      function* packed(): Iterable<unknown> {
        for (const step of steps) {
          yield step.map((side, at) => {
            const { rows, bounds } = form === 'aggregate' ? spreadLists(side, types[at].length) : side;
            return [types[at].map((type, index) => packColumn(rows.slots[index], type)), bounds];
          });
        }
      }
      for (const result of iteratePython(fn, packed(), types, settings)) {
        const [columns, lengths] = result as [PackedColumn[], number[]];
        const length = lengths.reduce((sum, each) => sum + each, 0);
        const slots = columns.map((column, at) => unpackColumn(column, resultTypes[at]));
        yield { rows: new Batch(length, slots), lengths };
      }
    },
  }),
);
