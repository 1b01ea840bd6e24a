// Which types meet in which, and which casts Spark makes without being asked.
import {
  arrayOf,
  decimalOf,
  DOUBLE,
  innerTypes,
  INTEGRAL_BITS,
  isDatetime,
  isFloating,
  isIntegral,
  isInterval,
  isNested,
  isNumeric,
  isTimestamp,
  LONG,
  mapOf,
  MAX_PRECISION,
  sameType,
  STRING,
  structOf,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  VOID,
  type DataType,
  type DecimalType,
  type StructType,
} from './data-type.ts';

const INTEGRAL_DIGITS: Record<string, number> = { byte: 3, short: 5, integer: 10, long: 20 };

/** The smallest decimal that holds every value of an integral or decimal type. */
export const asDecimal = (type: DataType): DecimalType =>
  type.kind === 'decimal' ? type : decimalOf(INTEGRAL_DIGITS[type.kind] ?? 10, 0);

/** How far types are stretched to meet. Each also allows what those before it do; `exact` widens only plain numbers and times. */
export type Reach = 'exact' | 'intervals' | 'decimals' | 'strings';

const UNITS = ['year', 'month', 'day', 'hour', 'minute', 'second'];

function widerNumeric(a: DataType, b: DataType, ansi: boolean): DataType {
  if (isFloating(a) || isFloating(b)) {
    const [floating, other] = isFloating(a) ? [a, b] : [b, a];
    return other.kind === floating.kind || (!ansi && isIntegral(other)) ? floating : DOUBLE;
  }
  if (isIntegral(a) && isIntegral(b)) return Number(INTEGRAL_BITS[a.kind]) > Number(INTEGRAL_BITS[b.kind]) ? a : b;
  const [left, right] = [asDecimal(a), asDecimal(b)];
  const whole = Math.max(left.precision - left.scale, right.precision - right.scale);
  const scale = Math.min(Math.max(left.scale, right.scale), MAX_PRECISION - whole);
  return decimalOf(whole + scale, scale);
}

function widerThanString(other: DataType, ansi: boolean): DataType | null {
  if (isNested(other) || other.kind === 'variant') return null;
  if (!ansi) return other.kind === 'boolean' || other.kind === 'binary' ? null : STRING;
  if (isInterval(other)) return null;
  return isIntegral(other) ? LONG : isNumeric(other) ? DOUBLE : other;
}

const isRenamed = (a: StructType, b: StructType): boolean =>
  a.fields.some(({ name }, at) => name.toLowerCase() !== b.fields[at]?.name.toLowerCase());

function widerNested(a: DataType, b: DataType, ansi: boolean, reach: Reach): DataType | null {
  const [left, right] = [innerTypes(a), innerTypes(b)];
  if (left.length !== right.length) return null;
  const inner = left.map((type, at) => widerType(type, right[at], ansi, reach));
  if (!inner.every((type) => type !== null)) return null;
  const gainsNull = (at: number): boolean => [left, right].some((types) => castMayGiveNull(types[at], inner[at]));
  if (a.kind === 'array' && b.kind === 'array')
    return arrayOf(inner[0], a.containsNull || b.containsNull || gainsNull(0));
  if (a.kind === 'map' && b.kind === 'map')
    return gainsNull(0) ? null : mapOf(inner[0], inner[1], a.valueContainsNull || b.valueContainsNull || gainsNull(1));
  if (a.kind !== 'struct' || b.kind !== 'struct')
    return a.kind === 'udt' && b.kind === 'udt' && a.name === b.name ? a : null;
  if (isRenamed(a, b) && !sameType(a, b)) return null;
  return structOf(
    a.fields.map((each, at) => ({
      ...each,
      dataType: inner[at],
      nullable: each.nullable || b.fields[at].nullable || gainsNull(at),
    })),
  );
}

/** The type in which values of both can stand side by side, or null if there is none. */
export function widerType(a: DataType, b: DataType, ansi: boolean, reach: Reach = 'strings'): DataType | null {
  if (a === b || b.kind === 'void') return a;
  if (a.kind === 'void') return b;
  if (isNumeric(a) && isNumeric(b)) {
    const type = widerNumeric(a, b, ansi);
    const decimals = [a, b].filter(({ kind }) => kind === 'decimal');
    return reach === 'decimals' || reach === 'strings' || decimals.every((each) => sameType(each, type)) ? type : null;
  }
  if (isNested(a) && isNested(b)) return widerNested(a, b, ansi, reach);
  if (isInterval(a) && isInterval(b) && a.kind === b.kind) {
    if (reach === 'exact' && !sameType(a, b)) return null;
    const units = UNITS.filter((unit) => [a.start, a.end, b.start, b.end].includes(unit));
    return { kind: a.kind, start: units[0], end: units[units.length - 1] };
  }
  if (a.kind === b.kind) return a;
  if (isDatetime(a) && isDatetime(b))
    return a.kind === 'timestamp' || b.kind === 'timestamp' ? TIMESTAMP : TIMESTAMP_NTZ;
  if (reach === 'strings' && (a.kind === 'string' || b.kind === 'string'))
    return widerThanString(a.kind === 'string' ? b : a, ansi);
  return null;
}

export function commonType(types: readonly DataType[], ansi: boolean, reach?: Reach): DataType | null {
  // Structs that name their fields differently meet only if none needs a cast.
  const structs = types.filter((type) => type.kind === 'struct');
  if (structs.some((type) => isRenamed(type, structs[0])) && !structs.every((type) => sameType(type, structs[0])))
    return null;
  // Outside ANSI mode strings go first, since types that have nothing else in common may all become one.
  const ordered = ansi ? types : types.toSorted((a, b) => Number(b.kind === 'string') - Number(a.kind === 'string'));
  return ordered.reduce<DataType | null>((wider, type) => wider && widerType(wider, type, ansi, reach), VOID);
}

/** The type in which two values are compared. Outside ANSI mode, a string takes the other side's type. */
export function comparisonType(a: DataType, b: DataType, ansi: boolean): DataType | null {
  const other = a.kind === 'string' ? b : b.kind === 'string' ? a : null;
  if (other && isInterval(other)) return null;
  if (!ansi && other && other.kind !== 'void' && !isNested(other))
    return other.kind === 'decimal' && other.scale > 0 ? DOUBLE : other;
  return widerType(a, b, ansi, isNested(a) && isNested(b) ? 'intervals' : 'strings');
}

function innerAllow(from: DataType, to: DataType, allows: (from: DataType, to: DataType) => boolean): boolean {
  const [left, right] = [innerTypes(from), innerTypes(to)];
  return left.length === right.length && left.every((type, at) => allows(type, right[at]));
}

/** Whether a function that wants `to` accepts `from`. */
export function castsImplicitly(from: DataType, to: DataType): boolean {
  if (from.kind === 'void') return true;
  if (from.kind === to.kind) return innerAllow(from, to, castsImplicitly);
  if ([from, to].some((type) => isNested(type) || type.kind === 'variant')) return false;
  if (from.kind === 'string' || to.kind === 'string') return true;
  return (isNumeric(from) && isNumeric(to)) || (isDatetime(from) && isDatetime(to));
}

/** Whether CAST accepts the pair. */
export function canCast(from: DataType, to: DataType, ansi: boolean): boolean {
  if (from.kind === to.kind) return innerAllow(from, to, (a, b) => canCast(a, b, ansi));
  if (to.kind === 'string' || castsImplicitly(from, to)) return true;
  const isEitherWay = (one: (type: DataType) => boolean, other: (type: DataType) => boolean): boolean =>
    (one(from) && other(to)) || (one(to) && other(from));
  const isBoolean = ({ kind }: DataType): boolean => kind === 'boolean';
  return (
    isEitherWay(isNumeric, isBoolean) ||
    isEitherWay(isNumeric, ({ kind }) => kind === 'timestamp') ||
    isEitherWay((type) => isNumeric(type) && !isFloating(type), isInterval) ||
    (!ansi && isEitherWay(({ kind }) => kind === 'timestamp', isBoolean)) ||
    (!ansi && from.kind === 'date' && (isNumeric(to) || isBoolean(to))) ||
    (!ansi && isIntegral(from) && to.kind === 'binary')
  );
}

/** Whether Spark marks the result of a cast as nullable although its argument is not. */
export function castMayGiveNull(from: DataType, to: DataType): boolean {
  if (to.kind === 'string' || from.kind === 'void' || sameType(from, to)) return false;
  if (from.kind === 'string') return to.kind !== 'binary';
  if (from.kind === 'date' || to.kind === 'date') return from.kind !== 'timestamp' && to.kind !== 'timestamp';
  if (to.kind === 'decimal') {
    const { precision, scale } = from.kind === 'boolean' ? decimalOf(1, 0) : asDecimal(from);
    const spare = to.precision - to.scale - (precision - scale);
    return isFloating(from) || isTimestamp(from) || spare < Number(to.scale < scale);
  }
  if (from.kind === 'timestamp') return isIntegral(to) && to.kind !== 'long';
  return isIntegral(to) ? isFloating(from) || from.kind === 'decimal' : isFloating(from) && to.kind === 'timestamp';
}

/** The decimal that Spark reads a number as where a function needs one. */
export const decimalFor = (type: DataType): DecimalType =>
  type.kind === 'float'
    ? decimalOf(14, 7)
    : isNumeric(type) && type.kind !== 'double'
      ? asDecimal(type)
      : decimalOf(30, 15);
