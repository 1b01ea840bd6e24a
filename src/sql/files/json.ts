// JSON as Spark reads it into rows, and writes it.
import { interned } from '../columns/dictionary.ts';
import type { Texts } from '../columns/texts.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import * as T from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import { fromBase64, toBase64 } from '../values/charsets.ts';
import type { MapValue, Value } from '../values/value.ts';
import { formatVariant } from '../values/variant.ts';
import {
  compactText,
  isArray,
  isNumber,
  isObject,
  JsonParser,
  member,
  type Json,
  type JsonObject,
} from './json-parser.ts';
import { hasAny, writeLines, type CellFormat } from './lines.ts';
import { corruptColumn, isSet, keepsMalformed, textReader, textWriter, type Options, type Reading } from './options.ts';

const BASE_64 = /^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}[A-Za-z\d+/=]=)?$/;

/** Leaves out the lines that hold no value. */
export function jsonRecords(lines: string[], options: Options): string[] {
  const parser = new JsonParser(options);
  return lines.filter((line) => !parser.isBlank(line));
}

/** A record is an object, or an array of them. */
export function objectsIn(json: Json | undefined): JsonObject[] | undefined {
  if (isObject(json)) return [json];
  return isArray(json) && json.values.every(isObject) ? json.values : undefined;
}

interface JsonReading {
  options: Options;
  /** Hears of a part that is not of its type, and so becomes NULL. */
  onMismatch(): void;
  /** Whether JSON that is read as a string keeps its spacing, as it does in a file. */
  isExact?: boolean;
}

function plainReader(type: T.DataType, { options, isExact }: JsonReading): (json: NonNullable<Json>) => Value {
  if (type.kind === 'string')
    return (json) => (typeof json !== 'object' ? String(json) : isExact ? json.text : compactText(json));
  if (type.kind === 'boolean') return (json) => (typeof json === 'boolean' ? json : null);
  if (type.kind === 'binary')
    return (json) => (typeof json === 'string' && BASE_64.test(json) ? fromBase64(json) : null);
  const fromText = T.isNested(type) ? () => null : textReader(type, options);
  if (type.kind === 'decimal')
    return (json) =>
      isNumber(json) ? fromText(json.text) : typeof json === 'string' ? fromText(json.replaceAll(',', '')) : null;
  const needsNumber = T.isIntegral(type) || T.isFloating(type);
  return (json) => {
    if (isNumber(json)) return type.kind === 'timestamp' ? Number(json.text) * 1e6 : fromText(json.text);
    return typeof json === 'string' && (!needsNumber || /^(NaN|-?Infinity)$/.test(json)) ? fromText(json) : null;
  };
}

function presentReader(type: T.DataType, reading: JsonReading): (json: NonNullable<Json>) => Value {
  const inner = T.innerTypes(type).map((each) => jsonReader(each, reading));
  if (type.kind === 'array') return (json) => (isArray(json) ? json.values.map(inner[0]) : null);
  if (type.kind === 'map')
    return (json) => (isObject(json) ? { keys: json.keys, values: json.values.map(inner[1]) } : null);
  if (type.kind !== 'struct') return plainReader(type, reading);
  const names = type.fields.map(({ name }) => interned(name));
  return (json) => {
    if (!isObject(json)) return null;
    const struct = new Array<Value>(names.length);
    for (let at = 0; at < names.length; at++) struct[at] = inner[at](member(json, names[at]));
    return struct;
  };
}

export function jsonReader(type: T.DataType, reading: JsonReading): (json: Json) => Value {
  const read = presentReader(type, reading);
  return (json) => (json === null ? null : (read(json) ?? (reading.onMismatch(), null)));
}

export function* parseJson(records: string[], { schema, ordinals, options, onNulled }: Reading): Rows {
  const fields = ordinals.map((ordinal) => schema.fields[ordinal]);
  const corrupt = fields.findIndex(({ name }) => name === corruptColumn(options));
  const parser = new JsonParser(options);
  let isMalformed = false;
  const read = jsonReader(T.structOf(fields), { options, isExact: true, onMismatch: () => (isMalformed = true) });
  const rows: Value[][] = [];
  for (const record of records) {
    const objects = objectsIn(parser.parse(record));
    isMalformed = !objects;
    const made = (objects?.map(read) ?? [fields.map(() => null)]) as Value[][];
    if (isMalformed && !keepsMalformed(record, options)) continue;
    if (isMalformed && corrupt < 0) onNulled?.(record);
    for (const row of made) rows.push(isMalformed && corrupt >= 0 ? row.with(corrupt, record) : row);
  }
  yield Batch.ofRows(rows, fields.length);
}

type Writer = (value: never) => string;

/** A struct's NULL fields are left out, unless `ignoreNullFields` is false. */
function structWriter({ fields }: T.StructType, options: Options): Writer {
  const writers = fields.map(({ dataType }) => jsonWriter(dataType, options));
  const labels = fields.map(({ name }) => `${JSON.stringify(name)}:`);
  const [laterLabels, skipsNull] = [labels.map((label) => `,${label}`), isSet(options, 'ignorenullfields', true)];
  return (values: Value[]) => {
    let text = '';
    for (let at = 0; at < writers.length; at++)
      if (values[at] !== null || !skipsNull) text += (text === '' ? labels : laterLabels)[at] + writers[at](values[at]);
    return `{${text}}`;
  };
}

/** `JSON.stringify` is slow to start, and most text needs no escape. */
const quoted = (text: string): string => (/[^ !#-[\]-\uD7FF]/.test(text) ? JSON.stringify(text) : `"${text}"`);

/** Spark writes a key as it holds it, so a date is its number of days. */
function keyWriter(type: T.DataType): (key: Value) => string {
  if (T.isDatetime(type) || T.isInterval(type)) return String;
  if (!T.isNested(type)) return textWriter(type, {});
  const inner = T.innerTypes(type).map(keyWriter);
  return (key) => `[${(key as Value[]).map((part, at) => (part === null ? 'null' : (inner[at] ?? inner[0])(part)))}]`;
}

function presentWriter(type: T.DataType, options: Options): Writer {
  if (type.kind === 'struct') return structWriter(type, options);
  if (type.kind === 'udt') {
    const { sqlType, toSql } = definitionOf(type);
    const stored = jsonWriter(sqlType, options);
    return (value) => stored(toSql(value));
  }
  const inner = T.innerTypes(type).map((each) => jsonWriter(each, options));
  const text = type.kind === 'map' ? keyWriter(type.keyType) : textWriter(type, options);
  if (type.kind === 'array') return (items: Value[]) => `[${items.map(inner[0])}]`;
  if (type.kind === 'map')
    return ({ keys, values }: MapValue) => `{${keys.map((key, at) => `${quoted(text(key))}:${inner[1](values[at])}`)}}`;
  if (type.kind === 'binary') return (bytes: Uint8Array) => `"${toBase64(bytes)}"`;
  if (T.isFloating(type)) return (value: number) => (Number.isFinite(value) ? text(value) : `"${value}"`);
  if (type.kind === 'string') return quoted;
  if (type.kind === 'variant') return formatVariant;
  if (type.kind === 'date' && !options.dateformat) return (days: number) => `"${text(days)}"`;
  return type.kind === 'boolean' || T.isNumeric(type) ? text : (value) => quoted(text(value));
}

export function jsonWriter(type: T.DataType, options: Options): (value: Value) => string {
  const write = presentWriter(type, options);
  return (value) => (value === null ? 'null' : write(value as never));
}

const IS_ESCAPED = new Uint8Array(256).map((_, byte) => Number(byte < 32 || byte === 34 || byte === 92));

/** Gives a line for each row, with its end. */
export function jsonLineWriter({ fields }: T.StructType, options: Options, end: string): (rows: Batch) => Texts {
  const cells = fields.map(({ name, dataType }): CellFormat => ({
    type: dataType,
    label: `${JSON.stringify(name)}:`,
    ifNull: isSet(options, 'ignorenullfields', true) ? undefined : 'null',
    write: jsonWriter(dataType, options),
    isVerbatim: ({ bytes }) => !hasAny(bytes, IS_ESCAPED),
    mark: dataType.kind === 'string' ? '"' : '',
  }));
  return (rows) => writeLines(rows, cells, { open: '{', separator: ',', close: `}${end}` });
}
