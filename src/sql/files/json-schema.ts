// The types that Spark infers for JSON.
import { errors } from '../../messages/en/errors/formats.ts';
import { AnalysisException } from '../errors.ts';
import * as T from '../types/data-type.ts';
import { escapePattern } from '../values/java-regex.ts';
import { isArray, isNumber, isObject, JsonParser, type Json, type JsonNumber } from './json-parser.ts';
import { objectsIn } from './json.ts';
import { decimalTypeOf, widerNumber, wholeNumberType } from './number-types.ts';
import { corruptColumn, isSet, keepsMalformed, textReader, type Options } from './options.ts';

const isAlike = ({ fields }: T.StructType, other: T.StructType): boolean =>
  fields.length === other.fields.length &&
  other.fields.every(
    ({ name }, at) => name === fields[at].name || name.toLowerCase() === fields[at].name.toLowerCase(),
  );

/** Of structs whose names differ only in case, Spark keeps the first's. */
function merged(a: T.DataType, b: T.DataType): T.DataType {
  if (a === b || b.kind === 'void') return a;
  if (a.kind === 'void') return b;
  if (a.kind === 'array' && b.kind === 'array') return T.arrayOf(merged(a.elementType, b.elementType));
  if (a.kind !== 'struct' || b.kind !== 'struct')
    return T.isNumeric(a) && T.isNumeric(b) ? widerNumber(a, b) : T.STRING;
  if (isAlike(a, b))
    return T.structOf(a.fields.map(({ name, dataType }, at) => T.field(name, merged(dataType, b.fields[at].dataType))));
  const types = new Map(a.fields.map(({ name, dataType }) => [name, dataType]));
  for (const { name, dataType } of b.fields) types.set(name, merged(types.get(name) ?? T.VOID, dataType));
  return T.structOf([...types].map(([name, type]) => T.field(name, type)));
}

type PlainTyper = (json: boolean | string | JsonNumber) => T.DataType;

function plainTyper(options: Options): PlainTyper {
  const [asText, prefersDecimal] = [isSet(options, 'primitivesasstring'), isSet(options, 'prefersdecimal')];
  const readTimestamp = isSet(options, 'infertimestamp') && textReader(T.TIMESTAMP, options);
  return (json) => {
    const decimal = (text: string): T.DataType | undefined => (prefersDecimal ? decimalTypeOf(text) : undefined);
    if (typeof json === 'string')
      return decimal(json) ?? (readTimestamp && readTimestamp(json) !== null ? T.TIMESTAMP : T.STRING);
    if (asText) return T.STRING;
    if (!isNumber(json)) return T.BOOLEAN;
    const whole = wholeNumberType(json.text);
    return whole === T.INT ? T.LONG : (whole ?? decimal(json.text) ?? T.DOUBLE);
  };
}

function typeOf(json: Json, plainType: PlainTyper): T.DataType {
  if (isArray(json)) return T.arrayOf(json.values.map((item) => typeOf(item, plainType)).reduce(merged, T.VOID));
  if (isObject(json)) return T.structOf(json.keys.map((name, at) => T.field(name, typeOf(json.values[at], plainType))));
  return json === null || json === '' ? T.VOID : plainType(json);
}

const PLAIN_PATTERNS: Partial<Record<T.DataType['kind'], string>> = {
  string: String.raw`"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-f]{4})*"`,
  long: String.raw`-?(?:0|[1-9]\d{0,17})`,
  double: String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`,
  boolean: 'true|false',
};
/** Past this, a pattern or a record is too much for a regular expression. */
const LONGEST_MATCHED = 20_000;

/** Matches only JSON that adds nothing to the type, which then need not be parsed. */
function patternOf(type: T.DataType): string {
  const list = (open: string, item: string, close: string): string =>
    `\\${open}(?:(?:${item})(?:, ?(?!\\${close})|(?=\\${close})))*\\${close}`;
  const member = ({ name, dataType }: T.Field): string =>
    `${escapePattern(JSON.stringify(name))}: ?${patternOf(dataType)}`;
  const own =
    type.kind === 'struct'
      ? list('{', type.fields.map(member).join('|') || '[]', '}')
      : type.kind === 'array'
        ? list('[', patternOf(type.elementType), ']')
        : (PLAIN_PATTERNS[type.kind] ?? '[]');
  return `(?:${own}|null)`;
}

/** Sorts the fields and drops empty structs. What was only ever null becomes `forNull`, and is dropped if that is null. */
function settled(type: T.DataType, forNull: T.DataType | null): T.DataType | null {
  if (type.kind === 'array') {
    const element = settled(type.elementType, forNull);
    return element && T.arrayOf(element);
  }
  if (type.kind !== 'struct') return type.kind === 'void' ? forNull : type;
  const fields = type.fields.flatMap(({ name, dataType }) => {
    const own = name && settled(dataType, forNull);
    return own ? [T.field(name, own)] : [];
  });
  return fields.length > 0 ? T.structOf(fields.sort((a, b) => (a.name < b.name ? -1 : 1))) : null;
}

const settledAs = (type: T.DataType, options: Options): T.DataType =>
  settled(type, isSet(options, 'dropfieldifallnull') ? null : T.STRING) ?? T.structOf([]);

export const inferJsonType = (json: Json, options: Options): T.DataType =>
  settledAs(typeOf(json, plainTyper(options)), options);

export function inferJsonSchema(parts: Iterable<string[]>, options: Options, sample = parts): T.StructType {
  const [parser, plainType] = [new JsonParser(options), plainTyper(options)];
  const corrupt = T.structOf([T.field(corruptColumn(options), T.STRING)]);
  let type: T.DataType = T.structOf([]);
  for (const records of sample) {
    const pattern = patternOf(type);
    const known = pattern.length < LONGEST_MATCHED ? new RegExp(`^(?={)${pattern}$`) : undefined;
    for (const record of records) {
      if (record.length < LONGEST_MATCHED && known?.test(record)) continue;
      const objects = objectsIn(parser.parse(record));
      for (const object of objects ?? []) type = merged(type, typeOf(object, plainType));
      if (!objects && keepsMalformed(record, options)) type = merged(type, corrupt);
    }
  }
  const schema = settledAs(type, options) as T.StructType;
  const names = new Set<string>();
  const twin = schema.fields.find(({ name }) => names.size === names.add(name.toLowerCase()).size);
  if (!twin) return schema;
  throw new AnalysisException('COLUMN_ALREADY_EXISTS', errors.twinFields(twin.name));
}
