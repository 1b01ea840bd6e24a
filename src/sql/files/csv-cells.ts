// What the text of a CSV cell means. Spark reads it with Java's parsers, which differ from a cast.
import * as T from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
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

function floatingReader(read: CellReader, { nanvalue, positiveinf, negativeinf }: Options): CellReader {
  const named = new Map([
    [nanvalue ?? 'NaN', NaN],
    [positiveinf ?? 'Inf', Infinity],
    [negativeinf ?? '-Inf', -Infinity],
  ]);
  return (text) => {
    const value = named.get(text) ?? read(text);
    return Number.isFinite(value) || named.has(text) || /\d|NaN|Infinity/.test(text) ? value : null;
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
