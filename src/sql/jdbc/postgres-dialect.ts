// PostgreSQL, with the types that Spark gives it through its JDBC driver.
import { runtimeError } from '../errors.ts';
import {
  arrayOf,
  BINARY,
  BOOLEAN,
  DATE,
  DOUBLE,
  FLOAT,
  INT,
  isFloating,
  isNumeric,
  LONG,
  SHORT,
  STRING,
  TIMESTAMP,
  type DataType,
} from '../types/data-type.ts';
import { formatterOf, toHex, utf8 } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import type { Address } from './address.ts';
import {
  decimalFor,
  fromText,
  fromTimeOfDay,
  paddedText,
  typeNameBy,
  type Cell,
  type Dialect,
  type Mapping,
  type ServerColumn,
} from './dialect.ts';

/** Any type that is not named in this file is read as its text. */
const PLAIN_TYPES: Record<string, DataType | undefined> = {
  bool: BOOLEAN,
  int2: SHORT,
  int4: INT,
  int8: LONG,
  oid: LONG,
  float4: FLOAT,
  float8: DOUBLE,
  date: DATE,
  timestamptz: TIMESTAMP,
};

const TYPE_NAMES = {
  boolean: 'BOOLEAN',
  byte: 'SMALLINT',
  float: 'FLOAT4',
  double: 'FLOAT8',
  string: 'TEXT',
  binary: 'BYTEA',
  timestamp: 'TIMESTAMP WITH TIME ZONE',
  timestamp_ntz: 'TIMESTAMP',
};

const typeName = (type: DataType): string =>
  type.kind === 'array' ? `${typeName(type.elementType)}[]` : typeNameBy(TYPE_NAMES, type);

/** In the form with an E, a backslash means the same whatever the server's settings. */
function quoteText(text: string): string {
  if (text.includes('\0')) throw runtimeError('INVALID_VALUE', 'PostgreSQL cannot store the character 0 in text.');
  return `E'${text.replace(/['\\]/g, '$&$&')}'`;
}

function constant(type: DataType): (value: never) => string {
  if (type.kind === 'string') return quoteText;
  if (type.kind === 'binary') return (bytes: Uint8Array) => `decode('${toHex(bytes)}', 'hex')`;
  if (type.kind === 'array') {
    const write = constant(type.elementType);
    return (items: never[]) =>
      `ARRAY[${items.map((item) => (item === null ? 'NULL' : write(item)))}]::${typeName(type)}`;
  }
  const format = formatterOf(type, 'UTC', 'cast');
  if (type.kind === 'boolean' || (isNumeric(type) && !isFloating(type))) return format;
  return (value) => `'${format(value)}${type.kind === 'timestamp' ? '+00' : ''}'::${typeName(type)}`;
}

const bytesOf = (hex: string): Uint8Array =>
  Uint8Array.from({ length: hex.length / 2 }, (_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));

function itemMapping(column: ServerColumn, localTime: DataType, zone: string): Mapping {
  switch (column.type) {
    case 'numeric':
      return fromText(decimalFor(column), zone);
    case 'bpchar':
      return column.precision > 0 ? paddedText(column.precision) : fromText(STRING, zone);
    case 'bytea':
      return { type: BINARY, read: (text: string) => bytesOf(text.slice('\\x'.length)) };
    case 'bit':
      return column.precision === 1
        ? fromText(BOOLEAN, zone)
        : { type: BINARY, read: (text) => utf8.encoder.encode(text) };
    case 'timestamp':
      return fromText(localTime, zone);
    case 'time':
      return fromTimeOfDay(localTime, zone);
    case 'timetz':
      return fromTimeOfDay(TIMESTAMP, zone);
    default:
      return fromText(PLAIN_TYPES[column.type] ?? STRING, zone);
  }
}

function arrayMapping({ type, read }: Mapping, { name, dimensions }: ServerColumn): Mapping {
  const readItem = (item: Cell): Value => {
    if (item === null) return null;
    if (Array.isArray(item) === (type.kind === 'array')) return read(item as never);
    throw runtimeError('INVALID_VALUE', `Not all the arrays of the column ${name} have ${dimensions} dimension(s).`);
  };
  return { type: arrayOf(type), read: (items: Cell[]) => items.map(readItem) };
}

export const postgresDialect = ({ zone }: Address): Dialect => ({
  quoteName: (name) => `"${name.replaceAll('"', '""')}"`,
  constant,
  mappingOf(column, localTime) {
    let mapping = itemMapping(column, localTime, zone);
    for (let depth = 0; depth < (column.dimensions ?? 0); depth++) mapping = arrayMapping(mapping, column);
    return mapping;
  },
  typeName,
  sameAs: 'IS NOT DISTINCT FROM',
  truncate: (table, cascades) => `TRUNCATE TABLE ONLY ${table}${cascades ? ' CASCADE' : ''}`,
  comment: (table, text) => `COMMENT ON TABLE ${table} IS ${text}`,
  begin: (isolation) => [`BEGIN ISOLATION LEVEL ${isolation}`],
});
