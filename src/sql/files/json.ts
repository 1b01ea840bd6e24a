// JSON as Spark reads it into rows, and writes it.
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import * as T from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import { fromBase64, toBase64 } from '../values/charsets.ts';
import type { MapValue, Value } from '../values/value.ts';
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
  const needsNumber = T.isIntegral(type) || T.isFloating(type);
  return (json) => {
    if (isNumber(json)) return type.kind === 'timestamp' ? Number(json.text) * 1e6 : fromText(json.text);
    return typeof json === 'string' && (!needsNumber || /^(NaN|-?Infinity)$/.test(json)) ? fromText(json) : null;
  };
}

export function jsonReader(type: T.DataType, reading: JsonReading): (json: Json) => Value {
  const inner = T.innerTypes(type).map((each) => jsonReader(each, reading));
  const readPlain = plainReader(type, reading);
  const read = (json: NonNullable<Json>): Value => {
    if (type.kind === 'array') return isArray(json) ? json.values.map(inner[0]) : null;
    if (type.kind === 'map') return isObject(json) ? { keys: json.keys, values: json.values.map(inner[1]) } : null;
    if (type.kind !== 'struct') return readPlain(json);
    return isObject(json) ? type.fields.map(({ name }, at) => inner[at](member(json, name))) : null;
  };
  return (json) => (json === null ? null : (read(json) ?? (reading.onMismatch(), null)));
}

export function* parseJson(records: string[], { schema, ordinals, options, onNulled }: Reading): Rows {
  const fields = ordinals.map((ordinal) => schema.fields[ordinal]);
  const corrupt = fields.findIndex(({ name }) => name === corruptColumn(options));
  const parser = new JsonParser(options);
  let isMalformed = false;
  const read = jsonReader(T.structOf(fields), { options, isExact: true, onMismatch: () => (isMalformed = true) });
  const rows = records.flatMap((record) => {
    const objects = objectsIn(parser.parse(record));
    isMalformed = !objects;
    const made = (objects?.map(read) ?? [fields.map(() => null)]) as Value[][];
    if (!isMalformed) return made;
    if (!keepsMalformed(record, options)) return [];
    if (corrupt < 0) onNulled?.(record);
    return corrupt < 0 ? made : made.map((row) => row.with(corrupt, record));
  });
  yield Batch.ofRows(rows, fields.length);
}

/** A struct's NULL fields are left out, unless `ignoreNullFields` is false. */
export function jsonWriter(type: T.DataType, options: Options): (value: Value) => string {
  if (type.kind === 'udt') {
    const { sqlType, toSql } = definitionOf(type);
    const stored = jsonWriter(sqlType, options);
    return (value) => stored(value === null ? null : toSql(value));
  }
  const inner = T.innerTypes(type).map((each) => jsonWriter(each, options));
  const [text, skipsNull] = [
    textWriter(type.kind === 'map' ? type.keyType : type, options),
    isSet(options, 'ignorenullfields', true),
  ];
  return (value) => {
    if (value === null) return 'null';
    const items = value as Value[];
    if (type.kind === 'array') return `[${items.map(inner[0])}]`;
    if (type.kind === 'struct')
      return `{${type.fields.flatMap(({ name }, at) => (items[at] === null && skipsNull ? [] : `${JSON.stringify(name)}:${inner[at](items[at])}`))}}`;
    if (type.kind === 'map')
      return `{${(value as MapValue).keys.map((key, at) => `${JSON.stringify(text(key))}:${inner[1]((value as MapValue).values[at])}`)}}`;
    if (type.kind === 'binary') return `"${toBase64(value as Uint8Array)}"`;
    return type.kind === 'boolean' || (T.isNumeric(type) && Number.isFinite(Number(value)))
      ? text(value)
      : JSON.stringify(text(value));
  };
}
