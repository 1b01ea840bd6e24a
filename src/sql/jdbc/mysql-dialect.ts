// MySQL and MariaDB, with the types that Spark gives them through Connector/J.
import { runtimeError } from '../errors.ts';
import {
  BINARY,
  BOOLEAN,
  BYTE,
  DATE,
  decimalOf,
  DOUBLE,
  FLOAT,
  INT,
  isDatetime,
  isFloating,
  LONG,
  SHORT,
  STRING,
  TIMESTAMP,
  VOID,
  type DataType,
} from '../types/data-type.ts';
import { quoteName } from '../types/type-text.ts';
import { formatterOf, toHex, utf8 } from '../values/format.ts';
import type { Address } from './address.ts';
import {
  decimalFor,
  fromText,
  fromTimeOfDay,
  paddedText,
  typeNameBy,
  type Dialect,
  type Mapping,
  type ServerColumn,
} from './dialect.ts';

/** By the protocol's names: signed, and unsigned. */
const NUMBERS: Record<string, DataType[] | undefined> = {
  TINY: [BYTE, SHORT],
  SHORT: [SHORT, INT],
  INT24: [INT, INT],
  LONG: [INT, LONG],
  LONGLONG: [LONG, decimalOf(20, 0)],
  FLOAT: [FLOAT, DOUBLE],
  DOUBLE: [DOUBLE, DOUBLE],
};

const TYPE_NAMES = {
  boolean: 'BIT(1)',
  byte: 'TINYINT',
  float: 'FLOAT',
  double: 'DOUBLE PRECISION',
  string: 'LONGTEXT',
  binary: 'BLOB',
  timestamp: 'TIMESTAMP',
  timestamp_ntz: 'DATETIME',
};

/** In utf8mb4, in which the server measures a column for this connection. */
const BYTES_PER_CHARACTER = 4;

/** Spark gives bits as the text that Java's `toBinaryString` makes of each byte. */
const digitsOf = (bytes: Uint8Array): Uint8Array =>
  utf8.encoder.encode(Array.from(new Int8Array(bytes), (byte) => (byte >>> 0).toString(2)).join(''));

/** What a backslash means depends on the server's mode, so text with one is written in hex. */
const quoteText = (text: string): string =>
  text.includes('\\') ? `_utf8mb4 X'${toHex(utf8.encoder.encode(text))}'` : `'${text.replaceAll("'", "''")}'`;

function constant(type: DataType, zone: string): (value: never) => string {
  if (type.kind === 'string') return quoteText;
  if (type.kind === 'binary') return (bytes: Uint8Array) => `X'${toHex(bytes)}'`;
  const format = formatterOf(type, zone, 'cast');
  if (isDatetime(type)) return (value) => `'${format(value)}'`;
  if (!isFloating(type)) return format;
  return (value: number) => {
    if (Number.isFinite(value)) return format(value);
    throw runtimeError('INVALID_VALUE', `MySQL cannot store ${value}.`);
  };
}

function mappingOf(
  column: ServerColumn,
  localTime: DataType,
  { zone, zeroDates, readsTinyAsBoolean }: Address,
): Mapping {
  const { type, precision, isSigned, name } = column;
  const dated = (own: DataType): Mapping => {
    const { read } = fromText(own, zone);
    const readZero = (): null => {
      if (zeroDates === 'null') return null;
      const remedy = 'Add zeroDateTimeBehavior=CONVERT_TO_NULL to the url to read it as NULL.';
      throw runtimeError('INVALID_VALUE', `Zero date value prohibited, in the column ${name}. ${remedy}`);
    };
    return { type: own, read: (text: string) => (text.startsWith('0000-00-00') ? readZero() : read(text as never)) };
  };
  if (type === 'TINY' && precision === 1 && isSigned && readsTinyAsBoolean)
    return { type: BOOLEAN, read: (text: string) => text !== '0' };
  if (type === 'BIT' && precision === 1) return { type: BOOLEAN, read: ([bit]: Uint8Array) => bit !== 0 };
  switch (type) {
    case 'STRING':
      return paddedText(precision / BYTES_PER_CHARACTER);
    case 'BIT':
      return { type: BINARY, read: digitsOf };
    case 'BINARY':
      return { type: BINARY, read: (bytes) => bytes };
    case 'NEWDECIMAL':
      return fromText(decimalFor(column), zone);
    case 'DATE':
    case 'YEAR':
      return dated(DATE);
    case 'DATETIME':
      return dated(localTime);
    case 'TIMESTAMP':
      return dated(TIMESTAMP);
    case 'TIME':
      return fromTimeOfDay(localTime, zone);
    case 'NULL':
      return { type: VOID, read: () => null };
    default:
      return fromText(NUMBERS[type]?.[isSigned ? 0 : 1] ?? STRING, zone);
  }
}

export const mysqlDialect = (address: Address): Dialect => ({
  quoteName,
  constant: (type) => constant(type, address.zone),
  mappingOf: (column, localTime) => mappingOf(column, localTime, address),
  typeName: (type) => typeNameBy(TYPE_NAMES, type),
  sameAs: '<=>',
  truncate: (table) => `TRUNCATE TABLE ${table}`,
  comment: (table, text) => `ALTER TABLE ${table} COMMENT = ${text}`,
  begin: (isolation) => [`SET TRANSACTION ISOLATION LEVEL ${isolation}`, 'START TRANSACTION'],
});
