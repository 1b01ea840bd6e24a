// Types and schemas in SQL's notation.
import { errors } from '../../messages/en/errors/sql.ts';
import { ParseException } from '../errors.ts';
import {
  arrayOf,
  decimalOf,
  mapOf,
  MAX_PRECISION,
  structOf,
  type DataType,
  type Field,
  type IntervalType,
  type Metadata,
  type SimpleKind,
  type StructType,
} from '../types/data-type.ts';
import { asColumn, DECLARED_TYPE, withoutLengths } from '../types/text-lengths.ts';
import { INTERVAL_UNITS } from '../values/datetime-text.ts';
import { Tokens } from './tokens.ts';

const NAMES: Record<SimpleKind, string> = {
  void: 'VOID',
  boolean: 'BOOLEAN',
  byte: 'TINYINT BYTE',
  short: 'SMALLINT SHORT',
  integer: 'INT INTEGER',
  long: 'BIGINT LONG',
  float: 'FLOAT REAL',
  double: 'DOUBLE',
  string: 'STRING',
  binary: 'BINARY',
  date: 'DATE',
  timestamp: 'TIMESTAMP TIMESTAMP_LTZ',
  timestamp_ntz: 'TIMESTAMP_NTZ',
  interval: 'INTERVAL',
  variant: 'VARIANT',
};
const KINDS = new Map(
  Object.entries(NAMES).flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind as SimpleKind])),
);

/** The interval type from the first of these units to the last, if they belong to one. */
export function intervalOfUnits(units: string[]): IntervalType | undefined {
  for (const kind of ['yearMonth', 'dayTime'] as const) {
    const own = Object.keys(INTERVAL_UNITS[kind]).filter((unit) => units.includes(unit));
    if (units.every((unit) => own.includes(unit))) return { kind, start: own[0], end: own[own.length - 1] };
  }
  return undefined;
}

export function readIntervalUnits(tokens: Tokens): IntervalType {
  const units = tokens.list(() => tokens.name().toLowerCase().replace(/s$/, ''), 'TO');
  return intervalOfUnits(units) ?? tokens.fail('these are not the units of an interval');
}

function readField(tokens: Tokens): Field {
  const name = tokens.name();
  tokens.accept(':');
  const dataType = readDeclaredType(tokens);
  const nullable = !tokens.accept('NOT NULL');
  return {
    name,
    dataType,
    nullable,
    ...(tokens.accept('COMMENT') && { metadata: { comment: tokens.take('string') } }),
  };
}

const readFields = (tokens: Tokens): StructType => structOf(tokens.list(() => readField(tokens)));

export const readColumn = (tokens: Tokens): Field => asColumn(readField(tokens));

export const readColumns = (tokens: Tokens): StructType => structOf(tokens.list(() => readColumn(tokens)));

function readNested(kind: string, tokens: Tokens): DataType {
  if (kind === 'STRUCT') return readFields(tokens);
  const first = readDeclaredType(tokens);
  return kind === 'ARRAY' ? arrayOf(first) : (tokens.expect(','), mapOf(first, readDeclaredType(tokens)));
}

function readDeclaredType(tokens: Tokens): DataType {
  if (tokens.accept('STRUCT <>')) return structOf([]);
  const nested = tokens.accept('ARRAY <', 'MAP <', 'STRUCT <');
  if (nested) {
    const type = tokens.nested(() => readNested(nested.slice(0, -2), tokens));
    tokens.expect('>');
    return type;
  }
  const { position } = tokens.place;
  const name = tokens.name().toUpperCase();
  if (name === 'INTERVAL' && tokens.at('YEAR', 'MONTH', 'DAY', 'HOUR', 'MINUTE', 'SECOND'))
    return readIntervalUnits(tokens);
  const sizes = tokens.at('(') ? tokens.group(() => Number(tokens.take('number'))) : [];
  const [precision = 10, scale = 0] = sizes;
  if (/^(VARCHAR|CHAR|CHARACTER)$/.test(name)) {
    if (sizes.length > 0) return { kind: 'string', length: sizes[0], isPadded: name !== 'VARCHAR' };
    const message = errors.needsLength(name, name);
    throw new ParseException(message, tokens.source, position, 'DATATYPE_MISSING_SIZE');
  }
  const kind = KINDS.get(name);
  if (kind) return { kind };
  const isDecimal = /^(DEC|DECIMAL|NUMERIC)$/.test(name);
  if (isDecimal && Number.isInteger(precision + scale) && scale <= precision && precision <= MAX_PRECISION)
    return decimalOf(precision, scale);
  const message = isDecimal ? errors.decimalDigits(MAX_PRECISION) : `Unsupported data type "${name}".`;
  throw new ParseException(message, tokens.source, position, 'UNSUPPORTED_DATATYPE');
}

export const readType = (tokens: Tokens): DataType => withoutLengths(readDeclaredType(tokens));

/** The type of a column that was declared with CHAR or VARCHAR. */
export function declaredTypeOf({ metadata }: { metadata?: Metadata }): DataType | undefined {
  const text = metadata?.[DECLARED_TYPE];
  return typeof text === 'string' ? readDeclaredType(new Tokens(text)) : undefined;
}

/** Reads a type, such as `array<int>`, or a list of fields, such as `a int, b string`. */
export function parseType(text: string): DataType {
  const tokens = new Tokens(text);
  const isFields = tokens.peek(1).key === ':' || (tokens.atName(1) && !tokens.at('INTERVAL'));
  return tokens.finish(isFields ? withoutLengths(readFields(tokens)) : readType(tokens));
}

/** Reads a list of fields as a table's columns, which remember the lengths of CHAR and VARCHAR. */
export function parseColumns(text: string): Field[] {
  const tokens = new Tokens(text);
  return tokens.finish(readFields(tokens)).fields.map(asColumn);
}
