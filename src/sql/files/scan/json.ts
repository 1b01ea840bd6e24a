// The usual lines of JSON: one object with nothing nested in it, and no escape.
import { isNested, isNumeric, type DataType } from '../../types/data-type.ts';
import { utf8 } from '../../values/format.ts';
import type { Json } from '../json-parser.ts';
import { jsonReader } from '../json.ts';
import { corruptColumn, type Reading } from '../options.ts';
import { afterLineEnd, Cells, MINUS, POINT, QUOTE, scannerOf, SPACE, ZERO, type Scanner } from './cells.ts';

const [OPEN, CLOSE, COMMA, COLON, BACKSLASH] = [123, 125, 44, 58, 92];
const [NULL, TRUE, FALSE] = ['null', 'true', 'false'].map((word) => utf8.encoder.encode(word));
const MOST_KEYS = 200;

type Form = 'string' | 'number' | 'boolean';

/** A key with its quotes and, if its column is read, the form that its values must have. */
interface Key {
  quoted: Uint8Array;
  cells: Cells | null;
  form: Form | null;
}

const formOf = (type: DataType): Form => (isNumeric(type) ? 'number' : type.kind === 'boolean' ? 'boolean' : 'string');

const asJson = (form: Form, text: string): Json =>
  form === 'number' ? { kind: form, text } : form === 'boolean' ? text === 'true' : text;

// Each of these gives the place after what starts at a place, or -1 if it does not.

function afterWord(bytes: Uint8Array, start: number, word: Uint8Array): number {
  if (start + word.length > bytes.length) return -1;
  for (let at = 0; at < word.length; at++) if (bytes[start + at] !== word[at]) return -1;
  return start + word.length;
}

/** With a space, if one follows. */
const afterMark = (bytes: Uint8Array, at: number, mark: number): number =>
  bytes[at] !== mark ? -1 : bytes[at + 1] === SPACE ? at + 2 : at + 1;

function afterString(bytes: Uint8Array, start: number): number {
  for (let at = start + 1; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) return at + 1;
    if (byte < SPACE || byte === BACKSLASH) break;
  }
  return -1;
}

function afterDigits(bytes: Uint8Array, start: number): number {
  let at = start;
  while (at < bytes.length && (bytes[at] - ZERO) >>> 0 < 10) at++;
  return at > start ? at : -1;
}

function afterNumber(bytes: Uint8Array, start: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  const point = bytes[first] === ZERO ? first + 1 : afterDigits(bytes, first);
  return point >= 0 && bytes[point] === POINT ? afterDigits(bytes, point + 1) : point;
}

/** Sets the row's cell, too. */
function afterValue(bytes: Uint8Array, start: number, { cells, form }: Key, row: number): number {
  const first = bytes[start];
  if (first === NULL[0]) return (cells?.set(row, -1, 0), afterWord(bytes, start, NULL));
  const own: Form = first === QUOTE ? 'string' : first === TRUE[0] || first === FALSE[0] ? 'boolean' : 'number';
  if (form !== null && form !== own) return -1;
  const end =
    own === 'string'
      ? afterString(bytes, start)
      : own === 'number'
        ? afterNumber(bytes, start)
        : afterWord(bytes, start, first === TRUE[0] ? TRUE : FALSE);
  const margin = own === 'string' ? 1 : 0;
  cells?.set(row, start + margin, end - margin);
  return end;
}

/** The place in `keys` of the one that starts here, or -1. Records mostly keep an order, so the search starts at `likely`. */
function findKey(keys: Key[], bytes: Uint8Array, start: number, likely: number): number {
  for (let at = likely; at < keys.length; at++) if (afterWord(bytes, start, keys[at].quoted) >= 0) return at;
  for (let at = 0; at < likely; at++) if (afterWord(bytes, start, keys[at].quoted) >= 0) return at;
  return -1;
}

export function jsonScanner({ schema: { fields }, ordinals, options }: Reading): Scanner | undefined {
  const wanted = ordinals.map((ordinal) => fields[ordinal]);
  const isUnusual = wanted.some(({ name, dataType }) => isNested(dataType) || name === corruptColumn(options));
  if (isUnusual || new Set(wanted.map(({ name }) => name)).size < wanted.length) return undefined;
  const columns = wanted.map(({ dataType }) => {
    const [form, read] = [formOf(dataType), jsonReader(dataType, { options, onMismatch() {} })];
    return new Cells(dataType, (text) => read(asJson(form, text)) ?? undefined);
  });
  const keys: Key[] = [];
  function addKey(bytes: Uint8Array, start: number): number {
    const end = bytes[start] === QUOTE ? afterString(bytes, start) : -1;
    if (end < 0 || keys.length === MOST_KEYS) return -1;
    const quoted = new Uint8Array(bytes.subarray(start, end));
    const at = wanted.findIndex(({ name }) => `"${name}"` === utf8.decoder.decode(quoted));
    return keys.push({ quoted, cells: columns[at] ?? null, form: at < 0 ? null : formOf(wanted[at].dataType) }) - 1;
  }
  return scannerOf(columns, (bytes, first, row) => {
    for (let at = afterMark(bytes, first, OPEN), place = -1; at >= 0; at = afterMark(bytes, at, COMMA)) {
      if ((place = findKey(keys, bytes, at, place + 1)) < 0 && (place = addKey(bytes, at)) < 0) break;
      if ((at = afterMark(bytes, at + keys[place].quoted.length, COLON)) < 0) break;
      if ((at = afterValue(bytes, at, keys[place], row)) < 0) break;
      if (bytes[at] === CLOSE) return afterLineEnd(bytes, at + 1);
    }
    return -1;
  });
}
