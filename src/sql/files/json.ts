// JSON as Spark reads and writes it: numbers stay exact, and single quotes are allowed.
import { splitLines } from '../../engine/files/read-text.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import * as T from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import { fitsBits, parseLong } from '../values/long.ts';
import type { MapValue, Value } from '../values/value.ts';
import { corruptColumn, isSet, keepsMalformed, textReader, textWriter, type Options, type Reading } from './options.ts';

const TOKEN =
  /"[^"\\]*(?:\\.[^"\\]*)*"|'((?:[^'\\]|\\.)*)'|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity)/g;
/** A parsed number is a string of this mark and its digits, which `JSON.parse` would round. */
const NUMBER = '\uFDD0';

/** Gives undefined for text that is not JSON. */
export function parseJsonText(text: string): unknown {
  const marked = text.replace(TOKEN, (token, single?: string, number?: string) => {
    if (number) return `"${NUMBER}${number}"`;
    return single === undefined
      ? token
      : `"${single.replace(/\\.|"/g, (part) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part))}"`;
  });
  try {
    return JSON.parse(marked);
  } catch {
    return undefined;
  }
}

const digitsOf = (json: unknown): string | undefined =>
  typeof json === 'string' && json[0] === NUMBER ? json.slice(1) : undefined;
export const isObject = (json: unknown): json is Record<string, unknown> =>
  typeof json === 'object' && json !== null && !Array.isArray(json);

/** A string as it is, and anything else as JSON. */
export const jsonAsText = (json: unknown): string =>
  digitsOf(json) ??
  (typeof json === 'string' ? json : JSON.stringify(json).replace(new RegExp(`"${NUMBER}([^"]*)"`, 'g'), '$1'));

function merged(a: T.DataType, b: T.DataType): T.DataType {
  if (a === b || b.kind === 'void') return a;
  if (a.kind === 'void') return b;
  if (a.kind === 'array' && b.kind === 'array') return T.arrayOf(merged(a.elementType, b.elementType));
  if (a.kind !== 'struct' || b.kind !== 'struct') return T.isNumeric(a) && T.isNumeric(b) ? T.DOUBLE : T.STRING;
  const types = new Map(a.fields.map(({ name, dataType }) => [name, dataType]));
  for (const { name, dataType } of b.fields) types.set(name, merged(types.get(name) ?? T.VOID, dataType));
  return T.structOf([...types].map(([name, type]) => T.field(name, type)));
}

function typeOf(json: unknown): T.DataType {
  const digits = digitsOf(json);
  if (digits) return /^-?\d+$/.test(digits) && fitsBits(parseLong(digits), 64) ? T.LONG : T.DOUBLE;
  if (Array.isArray(json)) return T.arrayOf(json.map(typeOf).reduce(merged, T.VOID));
  if (isObject(json)) return T.structOf(Object.entries(json).map(([name, value]) => T.field(name, typeOf(value))));
  return json === null ? T.VOID : typeof json === 'boolean' ? T.BOOLEAN : T.STRING;
}

/** Sorts the fields, and makes a string of what was only ever null. */
function settled(type: T.DataType): T.DataType {
  if (type.kind === 'array') return T.arrayOf(settled(type.elementType));
  if (type.kind !== 'struct') return type.kind === 'void' ? T.STRING : type;
  return T.structOf(
    type.fields
      .map(({ name, dataType }) => T.field(name, settled(dataType)))
      .sort((a, b) => (a.name < b.name ? -1 : 1)),
  );
}

export const inferJsonType = (json: unknown): T.DataType => settled(typeOf(json));

export const jsonRecords = (text: string, options: Options): string[] =>
  (isSet(options, 'multiline') ? [text] : splitLines(text)).filter((line) => line.trim() !== '');

/** A record is an object, or an array of them. */
function objectsIn(record: string): Record<string, unknown>[] | undefined {
  const items = [parseJsonText(record)].flat();
  return items.every(isObject) ? items : undefined;
}

export function inferJsonSchema(
  files: Iterable<string[]>,
  options: Options,
  notice: (cause: string) => void,
): T.StructType {
  let type: T.DataType = T.structOf([]);
  for (const records of files) {
    if (/^\s*[[{]\s*$/.test(records[0] ?? ''))
      notice('spreads its JSON over several lines, but Spark reads a record a line. Use the option multiLine=true.');
    for (const record of records) {
      const objects = objectsIn(record) ?? (keepsMalformed(record, options) ? [{ [corruptColumn(options)]: '' }] : []);
      type = objects.map(typeOf).reduce(merged, type);
    }
  }
  return settled(type) as T.StructType;
}

/** A part that is not of its type becomes NULL, and `onMismatch` hears of it. */
export function jsonReader(
  type: T.DataType,
  options: Options,
  onMismatch: () => void = () => {},
): (json: unknown) => Value {
  const inner = T.innerTypes(type).map((each) => jsonReader(each, options, onMismatch));
  const fromText = T.isNested(type) ? () => null : textReader(type, options);
  const read = (json: unknown): Value => {
    if (type.kind === 'string') return jsonAsText(json);
    if (type.kind === 'array') return Array.isArray(json) ? json.map(inner[0]) : null;
    if (type.kind === 'map')
      return isObject(json) ? { keys: Object.keys(json), values: Object.values(json).map(inner[1]) } : null;
    if (type.kind === 'struct')
      return isObject(json)
        ? type.fields.map(({ name }, at) => inner[at](Object.hasOwn(json, name) ? json[name] : null))
        : null;
    if (type.kind === 'boolean' || typeof json !== 'string') return type.kind === typeof json ? json : null;
    const digits = digitsOf(json);
    if (type.kind === 'timestamp' && digits) return Number(digits) * 1e6;
    return digits !== undefined || !(T.isIntegral(type) || T.isFloating(type)) || /^(NaN|-?Infinity)$/.test(json)
      ? fromText(digits ?? json)
      : null;
  };
  return (json) => (json === null ? null : (read(json) ?? (onMismatch(), null)));
}

export function* parseJson(records: string[], { schema, ordinals, options }: Reading): Rows {
  const fields = ordinals.map((ordinal) => schema.fields[ordinal]);
  const corrupt = fields.findIndex(({ name }) => name === corruptColumn(options));
  let isMalformed = false;
  const read = jsonReader(T.structOf(fields), options, () => (isMalformed = true));
  const rows = records.flatMap((record) => {
    const objects = objectsIn(record);
    isMalformed = !objects;
    const made = (objects ?? [{}]).map(read) as Value[][];
    if (!isMalformed) return made;
    return keepsMalformed(record, options) ? made.map((row) => (corrupt < 0 ? row : row.with(corrupt, record))) : [];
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
    if (type.kind === 'binary')
      return `"${btoa(Array.from(value as Uint8Array, (byte) => String.fromCharCode(byte)).join(''))}"`;
    return type.kind === 'boolean' || (T.isNumeric(type) && Number.isFinite(Number(value)))
      ? text(value)
      : JSON.stringify(text(value));
  };
}
