// Between Spark's types and Parquet's.
import { parquetSchema, type FileMetaData, type SchemaTree } from 'hyparquet';
import { unsupported } from '../errors.ts';
import * as T from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { definitionOf } from '../types/user-types.ts';

type SchemaElement = Omit<SchemaTree['element'], 'logical_type'>;

/** Our own files carry their schema, which keeps user-defined types and metadata. */
export const SCHEMA_KEY = 'shuffleboard.schema';

export const STORED: Partial<Record<T.DataType['kind'], Partial<SchemaElement>>> = {
  boolean: { type: 'BOOLEAN' },
  byte: { type: 'INT32', converted_type: 'INT_8' },
  short: { type: 'INT32', converted_type: 'INT_16' },
  date: { type: 'INT32', converted_type: 'DATE' },
  integer: { type: 'INT32' },
  timestamp: { type: 'INT64', converted_type: 'TIMESTAMP_MICROS' },
  long: { type: 'INT64' },
  float: { type: 'FLOAT' },
  double: { type: 'DOUBLE' },
  string: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
  binary: { type: 'BYTE_ARRAY' },
};

function typeOf({ element, children }: SchemaTree): T.DataType {
  const { type, converted_type: converted, logical_type: logical, precision = 10, scale = 0 } = element;
  const inner = children[0]?.children.map(typeOf);
  if (converted === 'LIST') return T.arrayOf(inner[0] ?? typeOf(children[0]));
  if (converted === 'MAP') return T.mapOf(inner[0], inner[1]);
  if (!type) return T.structOf(children.map((child) => T.field(child.element.name, typeOf(child))));
  if (converted === 'DECIMAL') return T.decimalOf(precision, scale);
  if (type === 'INT96' || logical?.type === 'TIMESTAMP' || converted === 'TIMESTAMP_MILLIS') return T.TIMESTAMP;
  const [kind = 'binary'] =
    Object.entries(STORED).find(
      ([, stored]) => stored.type === type && (stored.converted_type ?? converted) === converted,
    ) ?? [];
  return { kind } as T.DataType;
}

export function schemaIn(metadata: FileMetaData): T.StructType {
  const own = metadata.key_value_metadata?.find(({ key }) => key === SCHEMA_KEY)?.value;
  return own ? T.asNullable(JSON.parse(own) as T.StructType) : (typeOf(parquetSchema(metadata)) as T.StructType);
}

export function elementsOf(
  name: string,
  type: T.DataType,
  repetition: SchemaElement['repetition_type'] = 'OPTIONAL',
): SchemaElement[] {
  const own = { name, repetition_type: repetition };
  const wrapping = (converted: 'LIST' | 'MAP', middle: string, count: number): SchemaElement[] => [
    { ...own, converted_type: converted, num_children: 1 },
    { name: middle, repetition_type: 'REPEATED', num_children: count },
  ];
  if (type.kind === 'udt') return elementsOf(name, definitionOf(type).sqlType);
  if (type.kind === 'array') return [...wrapping('LIST', 'list', 1), ...elementsOf('element', type.elementType)];
  if (type.kind === 'map')
    return [
      ...wrapping('MAP', 'key_value', 2),
      ...elementsOf('key', type.keyType, 'REQUIRED'),
      ...elementsOf('value', type.valueType),
    ];
  if (type.kind === 'struct')
    return [
      { ...own, num_children: type.fields.length },
      ...type.fields.flatMap((each) => elementsOf(each.name, each.dataType)),
    ];
  if (type.kind === 'decimal')
    return [
      {
        ...own,
        type: 'FIXED_LEN_BYTE_ARRAY',
        type_length: 16,
        converted_type: 'DECIMAL',
        precision: type.precision,
        scale: type.scale,
      },
    ];
  if (!STORED[type.kind]) throw unsupported(`Writing ${simpleString(type)} to Parquet`);
  return [{ ...own, ...STORED[type.kind] }];
}
