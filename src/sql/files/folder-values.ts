// Folders named `column=value`: how they are named, and the types that Spark gives to their values.
import { runtimeError } from '../errors.ts';
import * as T from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { casterOf } from '../values/cast.ts';
import { formatterOf } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import { decimalTypeOf, wholeNumberType, widerNumber } from './number-types.ts';
import { isSet, type Options } from './options.ts';

const NULL_FOLDER = '__HIVE_DEFAULT_PARTITION__';

const escapeFolder = (text: string): string =>
  text.replace(
    /["#%'*/:=?\\{[\]^\p{Cc}]/gu,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
export const unescapeFolder = (text: string): string =>
  text.replace(/%([\dA-F]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

export const folderName = (column: string, value: string | null): string =>
  `${escapeFolder(column)}=${value ? escapeFolder(value) : NULL_FOLDER}`;

export const folderOf = ({ name, dataType }: T.Field, value: Value, timeZone: string): string =>
  folderName(name, value === null ? null : formatterOf(dataType, timeZone, 'cast')(value));

/** What Java reads as a double, with its optional `d` or `f`. */
const JAVA_DOUBLE = /^\s*[+-]?(NaN|Infinity|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?[dDfF]?)\s*$/;

/** Only a timestamp is unescaped before it is judged. */
function typeOfValue(written: string, timeZone: string): T.DataType {
  if (written === NULL_FOLDER) return T.VOID;
  const whole = wholeNumberType(written);
  if (whole) return whole;
  const decimal = decimalTypeOf(written);
  if (decimal?.kind === 'decimal' && decimal.scale === 0) return decimal;
  if (JAVA_DOUBLE.test(written)) return T.DOUBLE;
  const text = unescapeFolder(written);
  const isTimestamp = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d)?$/.test(text);
  const type = isTimestamp ? T.TIMESTAMP : /^\d{4}-\d\d-\d\d$/.test(written) ? T.DATE : T.STRING;
  return casterOf(T.STRING, type, 'try', timeZone)(text) === null ? T.STRING : type;
}

/** A double joins an int, but not a wider number, whose digits it could lose. */
function wider(a: T.DataType, b: T.DataType): T.DataType {
  if (a === b || b === T.VOID) return a;
  if (a === T.VOID) return b;
  if (a === T.DOUBLE || b === T.DOUBLE) return a === T.INT || b === T.INT ? T.DOUBLE : T.STRING;
  if (T.isNumeric(a) && T.isNumeric(b)) return widerNumber(a, b);
  return T.isDatetime(a) && T.isDatetime(b) ? T.TIMESTAMP : T.STRING;
}

export function inferFolderType(written: string[], options: Options): T.DataType {
  if (!isSet(options, 'inferpartitiontypes', true)) return T.STRING;
  return [...new Set(written)].map((each) => typeOfValue(each, options.timezone ?? 'UTC')).reduce(wider, T.VOID);
}

export function folderValueReader({ name, dataType }: T.Field, options: Options): (written?: string) => Value {
  return (written = NULL_FOLDER) => {
    if (written === NULL_FOLDER) return null;
    const value = casterOf(T.STRING, dataType, 'try', options.timezone ?? 'UTC')(unescapeFolder(written));
    if (value !== null) return value;
    throw runtimeError(
      'INVALID_PARTITION_VALUE',
      `The folder ${name}=${written} does not name a ${sqlName(dataType)}.`,
    );
  };
}
