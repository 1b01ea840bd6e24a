// What the text of a CSV cell means. Spark reads it with Java's parsers, which differ from a cast.
import * as T from '../types/data-type.ts';
import { escapePattern } from '../values/java-regex.ts';
import type { Value } from '../values/value.ts';
import { separatorOf } from './csv-fields.ts';
import { wholeNumberType, widerNumber } from './number-types.ts';
import { isSet, textReader, type Options } from './options.ts';

type CellReader = (text: string) => Value;

/** Up to nine plain digits fit every integer type from int up, and need no pattern. */
function readDigits(text: string): number | undefined {
  let number = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9 || at > 8) return undefined;
    number = number * 10 + digit;
  }
  return number;
}

/** Java reads whole numbers in any script. Unicode keeps each script's digits in order, from zero. */
const withPlainDigits = (text: string): string =>
  text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    let value = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint((digit.codePointAt(0) as number) - value - 1))) value++;
    return String(value % 10);
  });

function floatingReader(read: CellReader, options: Options): CellReader {
  const { nanvalue = 'NaN', positiveinf = 'Inf', negativeinf = '-Inf' } = options;
  return (text) => {
    if (text === negativeinf) return -Infinity;
    if (text === positiveinf) return Infinity;
    if (text === nanvalue) return NaN;
    const value = read(text);
    return Number.isFinite(value) || /\d|NaN|Infinity/.test(text) ? value : null;
  };
}

/** Gives null for text that is not a value of the type. */
export function cellReader(type: T.DataType, options: Options): CellReader {
  const read = textReader(type, options);
  if (T.isFloating(type)) return floatingReader(read, options);
  if (type.kind === 'boolean') return (text) => (/^(true|false)$/i.test(text) ? read(text) : null);
  if (type.kind === 'decimal') return (text) => (/\s/.test(text) ? null : read(text.replaceAll(',', '')));
  if (!T.isIntegral(type)) return read;
  const readBare = (text: string): Value => (/\s/.test(text) ? null : read(withPlainDigits(text)));
  return type.kind === 'integer' || type.kind === 'long' ? (text) => readDigits(text) ?? readBare(text) : readBare;
}

function wholeType(cells: string[]): T.DataType | undefined {
  let widest: T.DataType | undefined;
  for (const cell of cells) {
    const own =
      readDigits(cell) !== undefined ? T.INT : (wholeNumberType(cell) ?? wholeNumberType(withPlainDigits(cell)));
    if (!own) return undefined;
    widest = widerNumber(widest ?? own, own);
  }
  return widest;
}

/** With no format given, only text of these forms is inferred as the type. */
const INFERRED_FORMS: Record<string, RegExp | undefined> = {
  date: /^\d{4}-\d\d-\d\d$/,
  timestamp: /^\s*(\d{4}-\d|\d\d?:\d)/,
};

/** The type that holds both these cells and earlier ones of the type `known`, which is void before any. */
export function widenedBy(known: T.DataType, cells: string[], options: Options): T.DataType {
  const present = cells.filter((cell) => cell && cell !== options.nullvalue);
  const fits = (type: T.DataType): boolean => {
    if (type === T.DATE && !isSet(options, 'preferdate', true)) return false;
    const read = cellReader(type, options);
    const form = options[`${type.kind}format`] ? undefined : INFERRED_FORMS[type.kind];
    return present.every((cell) => form?.test(cell) !== false && read(cell) !== null);
  };
  if (present.length === 0) return known;
  const own = wholeType(present) ?? [T.DOUBLE, T.DATE, T.TIMESTAMP, T.BOOLEAN].find(fits) ?? T.STRING;
  if (known === T.VOID || known === own) return own;
  if (T.isNumeric(known) && T.isNumeric(own)) return widerNumber(known, own);
  const areDatesTimes = options.dateformat === undefined && options.timestampformat === undefined;
  return areDatesTimes && T.isDatetime(known) && T.isDatetime(own) ? T.TIMESTAMP : T.STRING;
}

const USUAL_DAY = String.raw`[1-9]\d{3}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30))`;

/** The commonest forms of a cell that is surely of the type. */
const USUAL_CELLS: Partial<Record<T.DataType['kind'], string>> = {
  integer: String.raw`-?\d{1,9}`,
  long: String.raw`-?\d{1,18}`,
  double: String.raw`-?\d{1,30}(?:\.\d+)?`,
  boolean: 'true|false|True|False',
  date: USUAL_DAY,
  timestamp: String.raw`${USUAL_DAY}[ T](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?Z?`,
};
const MOST_MATCHED_COLUMNS = 200;

/** Matches only records that widen none of the types, which then need not be split. */
export function settledRecords(types: T.DataType[], options: Options): RegExp | undefined {
  const {
    quote = '"',
    escape = '\\',
    dateformat,
    timestampformat,
    maxcolumns,
    maxcharspercolumn,
    emptyvalue,
  } = options;
  const hasOwnRules = [dateformat, timestampformat, maxcolumns, maxcharspercolumn, emptyvalue].some(Boolean);
  const separator = separatorOf(options);
  if (hasOwnRules || quote !== '"' || !/^[,;|\t]$/.test(separator) || types.length > MOST_MATCHED_COLUMNS)
    return undefined;
  const text = `[^"${separator}]*|"[^"${escapePattern(escape)}]*"`;
  const cells = types.map((type) => (type === T.STRING ? `(?:${text})` : `(?:${USUAL_CELLS[type.kind] ?? '[]'}|)`));
  return new RegExp(`^${cells.join(escapePattern(separator))}$`);
}
