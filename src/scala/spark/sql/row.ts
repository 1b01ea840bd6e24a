// Rows, and the values of SQL as Scala has them.
import { PREVIEW } from '../../../rdd/records/preview.ts';
import * as T from '../../../sql/types/data-type.ts';
import { simpleString } from '../../../sql/types/type-text.ts';
import { definitionOf, findUserType } from '../../../sql/types/user-types.ts';
import { localTime } from '../../../sql/values/calendar.ts';
import { digitCount } from '../../../sql/values/decimal.ts';
import { toLong, type Long } from '../../../sql/values/long.ts';
import type { MapValue, Value } from '../../../sql/values/value.ts';
import { BigDecimal, BigInteger } from '../../library/big-numbers.ts';
import { Collection, mapOf, ScalaMap, seqOf } from '../../library/collections/index.ts';
import { raise } from '../../library/exceptions.ts';
import { JavaDate, LocalDate, LocalDateTime, SqlDate, Timestamp } from '../../library/java/time.ts';
import { double, Float, float, hasPrimitiveType, mark, Marked, unmark, WholeDouble } from '../../library/numbers.ts';
import { Option } from '../../library/option.ts';
import { allEqual, classNameOf, hashCode, show, type Product } from '../../library/values.ts';

const MARKS: Partial<Record<T.DataType['kind'], string>> = { long: 'Long', short: 'Short', byte: 'Byte' };

export class Row {
  constructor(
    readonly values: unknown[],
    readonly schema: T.StructType | null = null,
  ) {}

  fieldIndex(name: string): number {
    if (!this.schema) raise('UnsupportedOperationException', 'fieldIndex on a Row without schema is undefined.');
    const names = this.schema.fields.map((field) => field.name);
    return names.includes(name)
      ? names.lastIndexOf(name)
      : raise('IllegalArgumentException', `[FIELD_NOT_FOUND] No such struct field \`${name}\` in ${names.join(', ')}.`);
  }

  /** As an `Any`. */
  get(which: number | string): unknown {
    const index = typeof which === 'string' ? this.fieldIndex(which) : which;
    if (!(index in this.values))
      raise('ArrayIndexOutOfBoundsException', `Index ${index} out of bounds for length ${this.values.length}`);
    const [value, type] = [this.values[index], this.schema && MARKS[this.schema.fields[index].dataType.kind]];
    return type && value !== null ? mark(type, value as Long) : value;
  }

  /** `tag` describes the type that the program asks for. */
  getAs(which: number | string, { name, zero }: { name: string; zero: unknown }): unknown {
    const value = this.get(which);
    if (value === null) return zero;
    const isWrong =
      name === 'String'
        ? typeof value !== 'string'
        : ['Int', 'Long', 'Double'].includes(name) && !this.holds(value, name);
    return isWrong
      ? raise('ClassCastException', `class ${classNameOf(value)} cannot be cast to class ${name}`)
      : name === 'Any'
        ? value
        : unmark(value);
  }

  /** `getInt` and its like, which refuse NULL. */
  getPrimitive(index: number, name: string): unknown {
    return (
      this.getAs(index, { name, zero: null }) ??
      raise(
        'SparkException',
        `[ROW_VALUE_IS_NULL] Found NULL in a row at the index ${index}, expected a non-NULL value.`,
      )
    );
  }

  toSeq(): Collection {
    return seqOf(
      'ArraySeq',
      this.values.map((_, index) => this.get(index)),
    );
  }

  equals(other: unknown): boolean {
    return other instanceof Row && allEqual(this.values, other.values);
  }

  hashCode(): number {
    return hashCode(seqOf('Vector', this.values));
  }

  toString(): string {
    return `[${this.values.map(show).join(',')}]`;
  }

  [PREVIEW](): string {
    return this.schema ? this.toString() : 'Row(…)';
  }

  private holds(value: unknown, type: string): boolean {
    return hasPrimitiveType(value, type) && (type !== 'Long' || !this.schema || value instanceof Marked);
  }
}

export function fromSql(value: Value, type: T.DataType): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case 'double':
      return double(value as number);
    case 'float':
      return float(value as number);
    case 'decimal':
      return new BigDecimal(BigInt(value as Long), type.scale);
    case 'date':
      return SqlDate.at(new LocalDate(localTime(value as number)));
    case 'timestamp':
      return new Timestamp(0, value as number);
    case 'timestamp_ntz':
      return new LocalDateTime(value as Long);
    case 'binary':
      return seqOf('Array', [...new Int8Array(value as Uint8Array)]);
    case 'array':
      return seqOf(
        'ArraySeq',
        (value as Value[]).map((each) => fromSql(each, type.elementType)),
      );
    case 'struct':
      return new Row(
        type.fields.map(({ dataType }, at) => fromSql((value as Value[])[at], dataType)),
        type,
      );
    case 'map': {
      const { keys, values } = value as MapValue;
      return mapOf(
        'Map',
        keys.map((key, at) => [fromSql(key, type.keyType), fromSql(values[at], type.valueType)]),
      );
    }
    default:
      return value;
  }
}

function fieldsOf(value: unknown): unknown[] | undefined {
  return value instanceof Row ? value.values : Array.isArray(value) ? value : (value as Partial<Product>).productValues;
}

/** Undefined if the value is not of the type. */
function held(value: unknown, type: T.DataType): Value {
  if (T.isIntegral(type))
    return hasPrimitiveType(value, type.kind === 'long' ? 'Long' : 'Int') ||
      (value instanceof Marked && value.type === MARKS[type.kind])
      ? unmark(value)
      : undefined;
  if (T.isFloating(type))
    return value instanceof WholeDouble || hasPrimitiveType(value, 'Double') ? Number(value) : undefined;
  switch (type.kind) {
    case 'string':
    case 'boolean':
      return typeof value === type.kind ? value : undefined;
    case 'decimal':
      return value instanceof BigDecimal || value instanceof BigInteger
        ? toLong(BigDecimal.parse(String(value)).setScale(type.scale, 'HALF_UP').unscaled)
        : undefined;
    case 'date':
      return value instanceof SqlDate ? value.local.days : value instanceof LocalDate ? value.days : undefined;
    case 'timestamp':
    case 'timestamp_ntz':
      return value instanceof JavaDate || value instanceof LocalDateTime ? value.micros : undefined;
    case 'array':
      return value instanceof Collection ? value.items.map((each) => toSql(each, type.elementType)) : undefined;
    case 'struct': {
      const fields = fieldsOf(value);
      return fields?.length === type.fields.length
        ? type.fields.map(({ dataType }, at) => toSql(fields[at], dataType))
        : undefined;
    }
    case 'map':
      if (!(value instanceof ScalaMap)) return undefined;
      return {
        keys: value.items.map(([key]) => toSql(key, type.keyType)),
        values: value.items.map(([, each]) => toSql(each, type.valueType)),
      };
    default:
      return type.kind === 'udt' && definitionOf(type).isInstance(value) ? value : undefined;
  }
}

export function toSql(given: unknown, type: T.DataType): Value {
  const value = given instanceof Option ? given.getOrElse(() => null) : given;
  if (value === null) return null;
  return (
    held(value, type) ??
    raise(
      'RuntimeException',
      `${show(value)} (a ${classNameOf(value)}) is not a valid external type for schema of ${simpleString(type)}`,
    )
  );
}

/** The type of a literal. */
export function typeOfValue(value: unknown): T.DataType {
  if (value === null) return T.VOID;
  if (value instanceof Option) return typeOfValue(value.getOrElse(() => null));
  if (typeof value === 'string' || typeof value === 'boolean') return typeof value === 'string' ? T.STRING : T.BOOLEAN;
  if (value instanceof Float) return T.FLOAT;
  const number = Object.entries({ Int: T.INT, Long: T.LONG, Double: T.DOUBLE, Short: T.SHORT, Byte: T.BYTE }).find(
    ([name]) => hasPrimitiveType(value, name),
  );
  if (number) return number[1];
  if (value instanceof BigDecimal) return T.decimalOf(Math.max(digitCount(value.unscaled), value.scale), value.scale);
  if (value instanceof SqlDate || value instanceof LocalDate) return T.DATE;
  if (value instanceof JavaDate || value instanceof LocalDateTime)
    return value instanceof JavaDate ? T.TIMESTAMP : T.TIMESTAMP_NTZ;
  const [first = null] = value instanceof Collection ? value.items : [];
  const canBeNull = (item: unknown): boolean => !T.isNumeric(typeOfValue(item)) && typeof item !== 'boolean';
  if (value instanceof ScalaMap)
    return first
      ? T.mapOf(typeOfValue(value.items[0][0]), typeOfValue(value.items[0][1]), canBeNull(value.items[0][1]))
      : T.mapOf(T.STRING, T.STRING);
  if (value instanceof Collection) return T.arrayOf(typeOfValue(first), canBeNull(first));
  if (Array.isArray(value))
    return T.structOf(value.map((each, at) => T.field(`_${at + 1}`, typeOfValue(each), canBeNull(each))));
  return (
    findUserType(({ isInstance }) => isInstance(value)) ??
    raise(
      'RuntimeException',
      `[UNSUPPORTED_FEATURE.LITERAL_TYPE] Literal for '${show(value)}' of class ${classNameOf(value)}.`,
    )
  );
}
