// Where a query meets Python inside a task: user functions, and RDDs of rows in either direction.
import type { Computation } from '../../engine/computation.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { toArray, toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import { batchOfRecords } from '../../sql/api/rdd-bridge.ts';
import type { UserFunction } from '../../sql/expressions/expression.ts';
import { operator, type Rows } from '../../sql/operators/operator.ts';
import { containsType, innerTypes, type DataType, type StructType } from '../../sql/types/data-type.ts';
import { definitionOf } from '../../sql/types/user-types.ts';
import type { MapValue, Value } from '../../sql/values/value.ts';
import { callPython, fromValues, pythonFormat, toValues, type PythonRecords, type Shipped } from '../executor/index.ts';

/** Python holds values as a query does, except that it knows a user-defined type only as it is stored. */
function converterOf(type: DataType, way: 'in' | 'out'): (value: Value) => Value {
  if (!containsType(type, ({ kind }) => kind === 'udt')) return (value) => value;
  const inner = innerTypes(type).map((each) => converterOf(each, way));
  return (value) => {
    if (value === null) return null;
    if (type.kind === 'udt') return definitionOf(type)[way === 'in' ? 'fromSql' : 'toSql'](value as never);
    if (type.kind !== 'map') return (value as Value[]).map((each, at) => (inner[at] ?? inner[0])(each));
    return { keys: (value as MapValue).keys.map(inner[0]), values: (value as MapValue).values.map(inner[1]) };
  };
}

export const toPython = (column: RecordColumn, type: DataType): Value[] =>
  toArray(column).map(converterOf(type, 'out'));
export const fromPython = (values: Value[], type: DataType): RecordColumn =>
  toColumn(values.map(converterOf(type, 'in')));

export const pythonFunction = shippable('python.udf', (name: string, fn: Shipped, returns: DataType): UserFunction => ({
  name,
  returns,
  perBatch: (types) => (columns, length) => {
    const args = columns.map((column, at) => toPython(column, types[at]));
    return fromPython(callPython(fn, types, args, length) as Value[], returns);
  },
}));

export const fromPythonRecords = operator(
  'pythonRows',
  function* (scope, schema: StructType, convert: Shipped, ordinals: number[]) {
    const [parent] = scope.parents();
    const rows = toValues(parent.open() as unknown as PythonRecords, convert).map(converterOf(schema, 'in'));
    yield batchOfRecords(rows as Value[][], ordinals, parent);
  },
);

export const toPythonRecords = shippable('python.rows', (schema: StructType, convert: Shipped): Computation => ({
  format: pythonFormat,
  compute(scope) {
    const rows = [...(scope.parents()[0].open() as Rows)].flatMap((batch) => batch.rows());
    return fromValues(rows.map(converterOf(schema, 'out')), scope.tap, convert);
  },
}));
