// Types and schemas in SQL's notation.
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
  type SimpleKind,
  type StructType,
} from '../types/data-type.ts';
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
  string: 'STRING VARCHAR CHAR CHARACTER',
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

export function readField(tokens: Tokens): Field {
  const name = tokens.name();
  tokens.accept(':');
  const dataType = readType(tokens);
  const nullable = !tokens.accept('NOT NULL');
  return {
    name,
    dataType,
    nullable,
    ...(tokens.accept('COMMENT') && { metadata: { comment: tokens.take('string') } }),
  };
}

export const readFields = (tokens: Tokens): StructType => structOf(tokens.list(() => readField(tokens)));

function readNested(kind: string, tokens: Tokens): DataType {
  if (kind === 'STRUCT') return readFields(tokens);
  const first = readType(tokens);
  return kind === 'ARRAY' ? arrayOf(first) : (tokens.expect(','), mapOf(first, readType(tokens)));
}

export function readType(tokens: Tokens): DataType {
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
  const [precision = 10, scale = 0] = tokens.at('(') ? tokens.group(() => Number(tokens.take('number'))) : [];
  const kind = KINDS.get(name);
  if (kind) return { kind };
  const isDecimal = /^(DEC|DECIMAL|NUMERIC)$/.test(name);
  if (isDecimal && Number.isInteger(precision + scale) && scale <= precision && precision <= MAX_PRECISION)
    return decimalOf(precision, scale);
  const message = isDecimal
    ? `A decimal has at most ${MAX_PRECISION} digits, and no more than that after the point.`
    : `Unsupported data type "${name}".`;
  throw new ParseException(message, tokens.source, position, 'UNSUPPORTED_DATATYPE');
}

/** Reads a type, such as `array<int>`, or a list of fields, such as `a int, b string`. */
export function parseType(text: string): DataType {
  const tokens = new Tokens(text);
  const isFields = tokens.peek(1).key === ':' || (tokens.atName(1) && !tokens.at('INTERVAL'));
  return tokens.finish(isFields ? readFields(tokens) : readType(tokens));
}
