// What differs between databases, and what they share.
import { illegalArgument } from '../errors.ts';
import { decimalOf, MAX_PRECISION, STRING, type DataType, type DecimalType } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { casterOf } from '../values/cast.ts';
import { characterCount } from '../values/characters.ts';
import type { Value } from '../values/value.ts';

/** A value as the server sends it. */
export type Cell = string | Uint8Array | Cell[] | null;

export interface ServerColumn {
  name: string;
  /** The server's name for its type or, in an array, for that of the items. */
  type: string;
  precision: number;
  scale: number;
  isSigned: boolean;
  dimensions?: number;
}

/** Spark's type for a column, and how to read a cell of it that is not NULL. */
export interface Mapping {
  type: DataType;
  read(cell: never): Value;
}

export interface Dialect {
  quoteName(name: string): string;
  /** Makes the function that writes a value which is not NULL as a constant. No value can end its constant early. */
  constant(type: DataType): (value: never) => string;
  /** `localTime` is the type for a time that has no zone. */
  mappingOf(column: ServerColumn, localTime: DataType): Mapping;
  /** The type of a new table's column. */
  typeName(type: DataType): string;
  /** The operator for which NULL equals NULL. */
  sameAs: string;
  truncate(table: string, cascades: boolean): string;
  comment(table: string, constant: string): string;
  begin(isolation: string): string[];
}

/** For a type whose text is what a cast understands. */
export const fromText = (type: DataType, zone: string): Mapping => ({
  type,
  read: casterOf(STRING, type, 'ansi', zone),
});

/** CHAR, whose values Spark pads to the column's length. */
export const paddedText = (length: number): Mapping => ({
  type: { kind: 'string', length, isPadded: true },
  read: (text: string) => text + ' '.repeat(Math.max(0, length - characterCount(text))),
});

/** A time of day is read as that time on the first day of 1970. */
export function fromTimeOfDay(type: DataType, zone: string): Mapping {
  const { read } = fromText(type, zone);
  return { type, read: (text: string) => read(`1970-01-01 ${text}` as never) };
}

/** Where there are too many digits, those before the point are kept. */
export function decimalFor({ precision, scale }: ServerColumn): DecimalType {
  if (precision === 0) return decimalOf(MAX_PRECISION, 18);
  if (scale < 0) return decimalOf(precision - scale, 0);
  const digits = Math.max(precision, scale);
  return decimalOf(digits, Math.max(0, scale - Math.max(0, digits - MAX_PRECISION)));
}

/** The name of a type in standard SQL, unless `own` has another. */
export function typeNameBy(own: Partial<Record<DataType['kind'], string>>, type: DataType): string {
  if ('length' in type) return `${type.isPadded ? 'CHAR' : 'VARCHAR'}(${type.length})`;
  if (type.kind === 'decimal') return `DECIMAL(${type.precision},${type.scale})`;
  const name = { short: 'SMALLINT', integer: 'INTEGER', long: 'BIGINT', date: 'DATE', ...own }[type.kind];
  if (name) return name;
  throw illegalArgument('UNSUPPORTED_DATATYPE', `Can't get JDBC type for ${simpleString(type)}.`);
}
