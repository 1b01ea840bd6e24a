// Rows and values as a TypeScript program sees them.
import { registerNames } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { preview } from '../../rdd/records/preview.ts';
import { AnalysisException } from '../errors.ts';
import { commonType } from '../types/coercion.ts';
import * as T from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { definitionOf, findUserType } from '../types/user-types.ts';
import { MICROS } from '../values/calendar.ts';
import { casterOf } from '../values/cast.ts';
import { digitCount } from '../values/decimal.ts';
import { fitsBits, multiply, toLong, type Long } from '../values/long.ts';
import type { MapValue, Value } from '../values/value.ts';
import { formatVariant } from '../values/variant.ts';
import { decimalToExternal, LongDecimal } from './long-decimal.ts';

/** One row: an object with a property for each column. A struct is a row too. */
// oxlint-disable-next-line typescript/no-explicit-any -- a column's type is known only when the program runs
export type Row = Record<string, any>;

const knownKeys = new WeakMap<T.StructType, string[]>();

/** Of fields with one name the last has that key, as in Scala, and the others have `name_1`, `name_2` and so on. */
function keysOf(type: T.StructType): string[] {
  if (knownKeys.has(type)) return knownKeys.get(type) as string[];
  const keys = type.fields.map(({ name }) => name);
  keys.forEach((name, at) => {
    if (keys.lastIndexOf(name) === at) return;
    let number = 1;
    while (keys.includes(`${name}_${number}`)) number++;
    keys[at] = `${name}_${number}`;
  });
  knownKeys.set(type, keys);
  return keys;
}

/** Dates and timestamps become Dates. A long or a decimal is a number wherever that loses no digit. */
export function toExternal(value: Value, type: T.DataType): unknown {
  if (value === null) return null;
  if (type.kind === 'decimal') return decimalToExternal(value as Long, type.scale);
  if (T.isDatetime(type)) return new Date((Number(value) * (type.kind === 'date' ? MICROS.day : 1)) / 1000);
  if (type.kind === 'variant') return formatVariant(value as string);
  if (type.kind === 'array') return (value as Value[]).map((each) => toExternal(each, type.elementType));
  if (type.kind === 'struct')
    return Object.fromEntries(
      keysOf(type).map((key, at) => [key, toExternal((value as Value[])[at], type.fields[at].dataType)]),
    );
  if (type.kind !== 'map') return value;
  const { keys, values } = value as MapValue;
  return new Map(keys.map((key, at) => [toExternal(key, type.keyType), toExternal(values[at], type.valueType)]));
}

/** A struct may be given as an object, by name, or as an array, by position. */
export function toInternal(value: unknown, type: T.DataType): Value {
  if (value == null) return null;
  if (type.kind === 'udt' && definitionOf(type).isInstance(value)) return value;
  if (type.kind === 'array' && Array.isArray(value)) return value.map((each) => toInternal(each, type.elementType));
  if (value instanceof LongDecimal) return casterOf(inferType(value), type, 'ansi', 'UTC')(value.unscaled);
  if (type.kind === 'struct' && typeof value === 'object')
    return keysOf(type).map((key, at) =>
      toInternal(Reflect.get(value, Array.isArray(value) ? at : key), type.fields[at].dataType),
    );
  if (type.kind === 'map' && value instanceof Map) {
    return {
      keys: [...value.keys()].map((key) => toInternal(key, type.keyType)),
      values: [...value.values()].map((each) => toInternal(each, type.valueType)),
    };
  }
  const own = inferType(value);
  if (T.isNested(own) || T.isNested(type) || (T.isIntegral(type) && T.isFloating(own) && value !== 0))
    throw new TypeError(errors.notOfType(preview(value), simpleString(type)));
  const held =
    value instanceof Date ? multiply(value.getTime(), 1000) : typeof value === 'bigint' ? toLong(value) : value;
  return own === type ? held : casterOf(own, type, 'ansi', 'UTC')(held);
}

function inferCommonType(values: readonly unknown[]): T.DataType {
  const types = [...new Set(values.map(inferType))];
  const isMixed =
    types.some(({ kind }) => kind === 'string') && types.some(({ kind }) => kind !== 'string' && kind !== 'void');
  const type = isMixed ? null : commonType(types, true);
  if (type) return type;
  throw new AnalysisException(
    'CANNOT_MERGE_TYPE',
    errors.mixedColumn([...new Set(types.map(simpleString))].join(' and ')),
  );
}

export function inferType(value: unknown): T.DataType {
  if (value == null) return T.VOID;
  if (typeof value === 'number')
    return !Number.isSafeInteger(value) || Object.is(value, -0) ? T.DOUBLE : fitsBits(value, 32) ? T.INT : T.LONG;
  if (typeof value !== 'object')
    return typeof value === 'bigint' ? T.LONG : typeof value === 'boolean' ? T.BOOLEAN : T.STRING;
  if (value instanceof Date) return T.TIMESTAMP;
  if (value instanceof LongDecimal) return T.decimalOf(Math.max(digitCount(value.unscaled), value.scale), value.scale);
  if (value instanceof Uint8Array) return T.BINARY;
  if (Array.isArray(value)) return T.arrayOf(inferCommonType(value));
  if (value instanceof Map) return T.mapOf(inferCommonType([...value.keys()]), inferCommonType([...value.values()]));
  return findUserType(({ isInstance }) => isInstance(value)) ?? inferSchema([value]);
}

/** Of objects or of tuples. */
export function inferSchema(rows: readonly object[]): T.StructType {
  const keys = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return T.structOf(
    keys.map((key) =>
      T.field(
        Array.isArray(rows[0]) ? `_${Number(key) + 1}` : key,
        inferCommonType(rows.map((row) => Reflect.get(row, key))),
      ),
    ),
  );
}

registerNames('sql', { toExternal, toInternal });
