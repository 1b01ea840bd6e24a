// The Parquet schema in which Spark's types are written.
import type { SchemaElement } from 'hyparquet';
import type { DataType, DecimalType } from '../../types/data-type.ts';
import { definitionOf } from '../../types/user-types.ts';

type Storage = Partial<SchemaElement>;

const microseconds = (isAdjustedToUTC: boolean): Storage => ({
  type: 'INT64',
  logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC },
});

const STORAGE: Partial<Record<DataType['kind'], Storage>> = {
  void: { type: 'BOOLEAN', logical_type: { type: 'NULL' } },
  boolean: { type: 'BOOLEAN' },
  byte: { type: 'INT32', converted_type: 'INT_8' },
  short: { type: 'INT32', converted_type: 'INT_16' },
  date: { type: 'INT32', converted_type: 'DATE' },
  integer: { type: 'INT32' },
  yearMonth: { type: 'INT32' },
  timestamp: { ...microseconds(true), converted_type: 'TIMESTAMP_MICROS' },
  timestamp_ntz: microseconds(false),
  long: { type: 'INT64' },
  dayTime: { type: 'INT64' },
  float: { type: 'FLOAT' },
  double: { type: 'DOUBLE' },
  string: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  binary: { type: 'BYTE_ARRAY' },
};

function decimalStorage({ precision, scale }: DecimalType): Storage {
  const decimal: Storage = { converted_type: 'DECIMAL', precision, scale };
  if (precision > 18) return { ...decimal, type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16 };
  return { ...decimal, type: precision > 9 ? 'INT64' : 'INT32' };
}

export function elementsOf(
  name: string,
  type: DataType,
  repetition: SchemaElement['repetition_type'] = 'OPTIONAL',
): SchemaElement[] {
  const own = { name, repetition_type: repetition };
  const wrapping = (converted: 'LIST' | 'MAP', middle: string, count: number): SchemaElement[] => [
    { ...own, converted_type: converted, num_children: 1 },
    { name: middle, repetition_type: 'REPEATED', num_children: count },
  ];
  switch (type.kind) {
    case 'udt':
      return elementsOf(name, definitionOf(type).sqlType, repetition);
    case 'array':
      return [...wrapping('LIST', 'list', 1), ...elementsOf('element', type.elementType)];
    case 'map':
      return [
        ...wrapping('MAP', 'key_value', 2),
        ...elementsOf('key', type.keyType, 'REQUIRED'),
        ...elementsOf('value', type.valueType),
      ];
    case 'struct':
      return [
        { ...own, num_children: type.fields.length },
        ...type.fields.flatMap((each) => elementsOf(each.name, each.dataType)),
      ];
    default:
      return [{ ...own, ...(type.kind === 'decimal' ? decimalStorage(type) : STORAGE[type.kind]) }];
  }
}
