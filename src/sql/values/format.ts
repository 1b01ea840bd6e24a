// Values as text, the way Java and Spark print them.
import type { DataType } from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import { formatDate, formatDuration, formatInterval, formatTimestamp } from './datetime-text.ts';
import { formatDecimal, formatScientific, rescale } from './decimal.ts';
import { toLong, type Long } from './long.ts';
import { TimeZone } from './time-zone.ts';
import type { MapValue, Value } from './value.ts';
import { formatVariant } from './variant.ts';

export const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder('utf-8', { ignoreBOM: true }) };

const FRACTIONS = Array.from({ length: 1000 }, (_, thousandths) => String(thousandths / 1000).slice(1) || '.0');

/** Java 17 writes a large whole number that fits a long with up to two more digits than it takes to tell it apart. */
function wholeDigits(value: number, bits: number): string | undefined {
  const size = Math.abs(value);
  if (!(size >= 2 ** bits && size < 2 ** 63)) return undefined;
  const spareBits = BigInt(size).toString(2).length - bits - 2;
  const dropped = Math.max(0, Math.floor(spareBits * Math.log10(2)));
  const digits = String(rescale(toLong(BigInt(size)), dropped, 0));
  return `${value < 0 ? '-' : ''}${digits[0]}.${digits.slice(1).replace(/0+$/, '') || '0'}e${digits.length + dropped - 1}`;
}

function formatFloating(value: number, bits: number): string {
  if (!Number.isFinite(value)) return String(value);
  const size = Math.abs(value);
  if (size === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (size >= 1e-3 && size < 1e7) {
    // Most doubles in tables have few places, and printing integers is several times quicker.
    const [thousandths, whole] = [Math.round(size * 1000), size | 0];
    if (thousandths / 1000 !== size) return String(value);
    return `${value < 0 ? '-' : ''}${whole}${FRACTIONS[thousandths - 1000 * whole]}`;
  }
  if (size === Number.MIN_VALUE) return `${value < 0 ? '-' : ''}4.9E-324`;
  const [digits, exponent] = (wholeDigits(value, bits) ?? value.toExponential()).split('e');
  return `${digits.includes('.') ? digits : `${digits}.0`}E${Number(exponent)}`;
}

export const formatDouble = (value: number): string => formatFloating(value, 53);

/** Halfway between two decimals Java takes the even one, where JavaScript takes the larger. */
function evenAtTie(value: number, digits: number): number | undefined {
  const longer = value.toExponential(digits);
  if (Number(longer) !== value || !/[02468]\.?5e/.test(longer)) return undefined;
  const even = Number(longer.replace('5e', 'e'));
  return Math.fround(even) === value ? even : undefined;
}

/** The double with the fewest digits that rounds to this float. */
function shortestOfFloat(value: number): number {
  for (let digits = 1; digits < 10 && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return evenAtTie(value, digits) ?? short;
  }
  return value;
}

export const formatFloat = (value: number): string =>
  formatFloating(wholeDigits(value, 24) ? value : shortestOfFloat(value), 24);

const HEX_CODES = utf8.encoder.encode('0123456789abcdef');

/** Writes the codes of two digits for each byte, from `place` on. */
export function writeHex(bytes: Uint8Array, codes: Uint8Array | number[], place: number): void {
  for (let at = 0; at < bytes.length; at++) {
    codes[place + 2 * at] = HEX_CODES[bytes[at] >> 4];
    codes[place + 2 * at + 1] = HEX_CODES[bytes[at] & 15];
  }
}

export function toHex(bytes: Uint8Array): string {
  const codes = new Array<number>(2 * bytes.length);
  writeHex(bytes, codes, 0);
  // Only so many arguments fit on the stack.
  return codes.length <= 4096 ? String.fromCharCode(...codes) : utf8.decoder.decode(new Uint8Array(codes));
}

export type Formatter = (value: Value) => string;

/**
 * `show` differs from a cast to string in writing NULL in capitals and bytes in hexadecimal. `java`, for files and for
 * casts outside ANSI mode, gives a tiny decimal an exponent.
 */
type Style = 'show' | 'cast' | 'java';

export function formatterOf(type: DataType, timeZone: string, style: Style): Formatter {
  const format = presentFormatter(type, timeZone, style) as Formatter;
  const nothing = style === 'show' ? 'NULL' : 'null';
  return (value) => (value === null ? nothing : format(value));
}

function presentFormatter(type: DataType, timeZone: string, style: Style): (value: never) => string {
  const inner = (each: DataType): Formatter => formatterOf(each, timeZone, style);
  switch (type.kind) {
    case 'double':
      return formatDouble;
    case 'float':
      return formatFloat;
    case 'decimal':
      return (value: Long) => (style === 'java' ? formatScientific : formatDecimal)(value, type.scale);
    case 'binary':
      return (bytes: Uint8Array) =>
        style === 'show'
          ? `[${toHex(bytes)
              .replace(/..(?!$)/g, '$& ')
              .toUpperCase()}]`
          : utf8.decoder.decode(bytes);
    case 'date':
      return formatDate;
    case 'timestamp':
    case 'timestamp_ntz': {
      const zone = TimeZone.forType(type, timeZone);
      return (value: Long) => formatTimestamp(value, zone);
    }
    case 'dayTime':
    case 'yearMonth':
      return (value: Long) => formatInterval(value, type);
    case 'variant':
      return formatVariant;
    case 'interval':
      return formatDuration;
    case 'array': {
      const element = inner(type.elementType);
      return (values: Value[]) => `[${values.map(element).join(', ')}]`;
    }
    case 'map': {
      const [key, value] = [inner(type.keyType), inner(type.valueType)];
      return ({ keys, values }: MapValue) =>
        `{${keys.map((each, at) => `${key(each)} -> ${value(values[at])}`).join(', ')}}`;
    }
    case 'struct': {
      const fields = type.fields.map(({ dataType }) => inner(dataType));
      return (values: Value[]) => `{${fields.map((format, at) => format(values[at])).join(', ')}}`;
    }
    case 'udt':
      return definitionOf(type).format;
    default:
      return String;
  }
}
