// Parquet, through hyparquet. Its reader is asynchronous and tasks are not, so files are decoded on the driver.
import { parquetMetadata, parquetReadObjects, parquetSchema, type SchemaTree } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { AnalysisException, unsupported } from '../errors.ts';
import type { Batch } from '../operators/batch.ts';
import * as T from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { definitionOf } from '../types/user-types.ts';
import { casterOf } from '../values/cast.ts';
import { toHex } from '../values/format.ts';
import { toLong } from '../values/long.ts';
import type { MapValue, Value } from '../values/value.ts';

type SchemaElement = Omit<SchemaTree['element'], 'logical_type'>;

/** Our own files carry their schema, which keeps user-defined types and metadata. */
const SCHEMA_KEY = 'shuffleboard.schema';

const STORED: Partial<Record<T.DataType['kind'], Partial<SchemaElement>>> = {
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

const PARSERS = {
  timestampFromMilliseconds: (millis: bigint) => millis * 1000n,
  timestampFromMicroseconds: (micros: bigint) => micros,
  timestampFromNanoseconds: (nanos: bigint) => nanos / 1000n,
  dateFromDays: (days: number) => days,
};

function metadataOf(bytes: Uint8Array, path: string): [ArrayBuffer, ReturnType<typeof parquetMetadata>] {
  const { buffer } = new Uint8Array(bytes);
  try {
    return [buffer, parquetMetadata(buffer)];
  } catch {
    throw new AnalysisException(
      'CANNOT_READ_FILE_FOOTER',
      `${path} is not a Parquet file. Name its format, as in spark.read.csv or spark.read.json.`,
    );
  }
}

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

export function parquetSchemaOf(bytes: Uint8Array, path: string): T.StructType {
  const [, metadata] = metadataOf(bytes, path);
  const own = metadata.key_value_metadata?.find(({ key }) => key === SCHEMA_KEY)?.value;
  return own ? T.asNullable(JSON.parse(own) as T.StructType) : (typeOf(parquetSchema(metadata)) as T.StructType);
}

function fromStored(stored: unknown, type: T.DataType): Value {
  if (stored == null) return null;
  switch (type.kind) {
    case 'udt':
      return definitionOf(type).fromSql(fromStored(stored, definitionOf(type).sqlType) as never);
    case 'decimal':
      return stored instanceof Uint8Array
        ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${toHex(stored)}`))
        : BigInt(stored as number);
    case 'array':
      return Array.from(stored as unknown[], (each) => fromStored(each, type.elementType));
    case 'struct':
      return type.fields.map(({ name, dataType }) => fromStored(Reflect.get(stored, name), dataType));
    case 'map':
      return {
        keys: Object.keys(stored).map(casterOf(T.STRING, type.keyType, 'try', 'UTC')),
        values: Object.values(stored).map((each) => fromStored(each, type.valueType)),
      };
    default:
      return typeof stored === 'bigint' ? toLong(stored) : stored;
  }
}

export async function readParquet(bytes: Uint8Array, path: string, fields: T.Field[]): Promise<Value[][]> {
  const [file, metadata] = metadataOf(bytes, path);
  const own = new Map(parquetSchemaOf(bytes, path).fields.map(({ name, dataType }) => [name, dataType]));
  const columns = fields.map(({ name }) => name).filter((name) => own.has(name));
  // Without their annotation, decimals arrive as their exact digits and not as doubles.
  metadata.schema = metadata.schema.map((each) =>
    each.converted_type === 'DECIMAL' ? { ...each, converted_type: undefined, logical_type: undefined } : each,
  );
  const objects =
    columns.length > 0
      ? await parquetReadObjects({ file, metadata, columns, utf8: false, parsers: PARSERS })
      : new Array(Number(metadata.num_rows)).fill({});
  const readers = fields.map(({ name, dataType }) => {
    const type = own.get(name) ?? T.VOID;
    const cast = casterOf(type, dataType, 'ansi', 'UTC');
    return (object: Record<string, unknown>) =>
      own.has(name) && object[name] != null ? cast(fromStored(object[name], type)) : null;
  });
  return objects.map((object) => readers.map((read) => read(object)));
}

function elementsOf(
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

function toStored(value: Value, type: T.DataType): unknown {
  if (value === null) return null;
  if (type.kind === 'udt') return toStored(definitionOf(type).toSql(value), definitionOf(type).sqlType);
  if (type.kind === 'array') return (value as Value[]).map((each) => toStored(each, type.elementType));
  if (type.kind === 'struct')
    return Object.fromEntries(
      type.fields.map(({ name, dataType }, at) => [name, toStored((value as Value[])[at], dataType)]),
    );
  if (type.kind !== 'map') return STORED[type.kind]?.type === 'INT64' ? BigInt(value as number) : value;
  if (T.isDatetime(type.keyType) || T.isNested(type.keyType))
    throw unsupported(`Writing ${simpleString(type)} to Parquet`);
  const { keys, values } = value as MapValue;
  return new Map(keys.map((key, at) => [toStored(key, type.keyType), toStored(values[at], type.valueType)]));
}

export function writeParquet(rows: Batch, schema: T.StructType): Uint8Array {
  const columnData = schema.fields.map(({ name, dataType }, at) => ({
    name,
    data: Array.from(rows.column(at), (value) => toStored(value, dataType)),
  }));
  const kvMetadata = [{ key: SCHEMA_KEY, value: JSON.stringify(schema) }];
  return new Uint8Array(
    parquetWriteBuffer({ columnData, schema: elementsOf('spark_schema', schema, 'REQUIRED'), kvMetadata }),
  );
}
