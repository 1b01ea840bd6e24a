// Spark's data types, as plain data. values/value.ts says how a value of each is held.

export type SimpleKind =
  | 'void'
  | 'boolean'
  | 'byte'
  | 'short'
  | 'integer'
  | 'long'
  | 'float'
  | 'double'
  | 'string'
  | 'binary'
  | 'date'
  | 'timestamp'
  | 'timestamp_ntz'
  | 'interval'
  | 'variant';

export type Metadata = Record<string, unknown>;

export interface Field {
  name: string;
  dataType: DataType;
  nullable: boolean;
  metadata?: Metadata;
}

export type DecimalType = { kind: 'decimal'; precision: number; scale: number };
export type ArrayType = { kind: 'array'; elementType: DataType; containsNull: boolean };
export type MapType = { kind: 'map'; keyType: DataType; valueType: DataType; valueContainsNull: boolean };
export type StructType = { kind: 'struct'; fields: Field[] };
/** `start` and `end` are its largest and smallest units, as in `interval day to second`. */
export type IntervalType = { kind: 'dayTime' | 'yearMonth'; start: string; end: string };
/** A type that a library has defined; see user-types.ts. */
export type UserType = { kind: 'udt'; name: string };

/** CHAR or VARCHAR, which only a declaration has; see text-lengths.ts. */
export type SizedType = { kind: 'string'; length: number; isPadded: boolean };

export type DataType =
  | { kind: SimpleKind }
  | SizedType
  | DecimalType
  | ArrayType
  | MapType
  | StructType
  | IntervalType
  | UserType;

export const VOID: DataType = { kind: 'void' };
export const BOOLEAN: DataType = { kind: 'boolean' };
export const BYTE: DataType = { kind: 'byte' };
export const SHORT: DataType = { kind: 'short' };
export const INT: DataType = { kind: 'integer' };
export const LONG: DataType = { kind: 'long' };
export const FLOAT: DataType = { kind: 'float' };
export const DOUBLE: DataType = { kind: 'double' };
export const STRING: DataType = { kind: 'string' };
export const BINARY: DataType = { kind: 'binary' };
export const DATE: DataType = { kind: 'date' };
export const TIMESTAMP: DataType = { kind: 'timestamp' };
export const TIMESTAMP_NTZ: DataType = { kind: 'timestamp_ntz' };
export const VARIANT: DataType = { kind: 'variant' };
/** Months, days and microseconds together. */
export const CALENDAR_INTERVAL: DataType = { kind: 'interval' };
export const DAY_TIME: IntervalType = { kind: 'dayTime', start: 'day', end: 'second' };
export const YEAR_MONTH: IntervalType = { kind: 'yearMonth', start: 'year', end: 'month' };

/** The interval type of a kind that has all its units. */
export const widestInterval = ({ kind }: DataType): IntervalType => (kind === 'dayTime' ? DAY_TIME : YEAR_MONTH);

export const MAX_PRECISION = 38;

export const decimalOf = (precision: number, scale: number): DecimalType => ({
  kind: 'decimal',
  precision: Math.min(precision, MAX_PRECISION),
  scale: Math.min(scale, MAX_PRECISION),
});

export const arrayOf = (elementType: DataType, containsNull = true): ArrayType => ({
  kind: 'array',
  elementType,
  containsNull,
});

export const mapOf = (keyType: DataType, valueType: DataType, valueContainsNull = true): MapType => ({
  kind: 'map',
  keyType,
  valueType,
  valueContainsNull,
});

export const structOf = (fields: Field[]): StructType => ({ kind: 'struct', fields });

export const field = (name: string, dataType: DataType, nullable = true): Field => ({ name, dataType, nullable });

export const INTEGRAL_BITS: Partial<Record<DataType['kind'], number>> = { byte: 8, short: 16, integer: 32, long: 64 };

export const isIntegral = ({ kind }: DataType): boolean => kind in INTEGRAL_BITS;
export const isFloating = ({ kind }: DataType): boolean => kind === 'float' || kind === 'double';
export const isNumeric = (type: DataType): boolean => isIntegral(type) || isFloating(type) || type.kind === 'decimal';
export const isTimestamp = ({ kind }: DataType): boolean => kind === 'timestamp' || kind === 'timestamp_ntz';
export const isDatetime = (type: DataType): boolean => type.kind === 'date' || isTimestamp(type);
export const isInterval = (type: DataType): type is IntervalType =>
  type.kind === 'dayTime' || type.kind === 'yearMonth';
export const isNested = ({ kind }: DataType): boolean =>
  kind === 'array' || kind === 'map' || kind === 'struct' || kind === 'udt';

/** The types directly inside a nested one. */
export function innerTypes(type: DataType): DataType[] {
  if (type.kind === 'array') return [type.elementType];
  if (type.kind === 'map') return [type.keyType, type.valueType];
  return type.kind === 'struct' ? type.fields.map(({ dataType }) => dataType) : [];
}

export const containsType = (type: DataType, test: (type: DataType) => boolean): boolean =>
  test(type) || innerTypes(type).some((inner) => containsType(inner, test));

/** Whether values of the two are held alike. Field names and nullability do not count. */
export function sameType(a: DataType, b: DataType): boolean {
  if (a.kind !== b.kind) return false;
  if (a.kind === 'decimal') return a.precision === (b as DecimalType).precision && a.scale === (b as DecimalType).scale;
  if (isInterval(a)) return a.start === (b as IntervalType).start && a.end === (b as IntervalType).end;
  if (a.kind === 'udt') return a.name === (b as UserType).name;
  const [left, right] = [innerTypes(a), innerTypes(b)];
  return left.length === right.length && left.every((inner, at) => sameType(inner, right[at]));
}

/** What `sameType` passes over at the top of a type. */
function detailsOf(type: DataType): string {
  if (type.kind === 'struct') return JSON.stringify(type.fields.map(({ name, nullable }) => [name, nullable]));
  return String(type.kind === 'array' ? type.containsNull : type.kind === 'map' && type.valueContainsNull);
}

/** Whether the two are the same in field names and nullability too. */
export const identicalType = (a: DataType, b: DataType): boolean =>
  sameType(a, b) &&
  detailsOf(a) === detailsOf(b) &&
  innerTypes(a).every((inner, at) => identicalType(inner, innerTypes(b)[at]));

/** The same type with NULL allowed everywhere, as in all that is read from files. */
export function asNullable<Type extends DataType>(type: Type): Type;
export function asNullable(type: DataType): DataType {
  if (type.kind === 'array') return arrayOf(asNullable(type.elementType));
  if (type.kind === 'map') return mapOf(asNullable(type.keyType), asNullable(type.valueType));
  if (type.kind !== 'struct') return type;
  return structOf(type.fields.map((each) => ({ ...each, dataType: asNullable(each.dataType), nullable: true })));
}
