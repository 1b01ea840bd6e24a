// Between variants and values of other types.
import { runtimeError, unsupported } from '../errors.ts';
import { isArray, isObject, JsonParser, member, type Json } from '../files/json-parser.ts';
import { canCast } from '../types/coercion.ts';
import {
  BOOLEAN,
  decimalOf,
  DOUBLE,
  innerTypes,
  isFloating,
  isNumeric,
  LONG,
  MAX_PRECISION,
  STRING,
  type DataType,
} from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { casterOf } from '../values/cast.ts';
import { digitCount, formatDecimal, parseDecimal, type Scaled } from '../values/decimal.ts';
import { formatterOf } from '../values/format.ts';
import { fitsBits, type Long } from '../values/long.ts';
import type { MapValue, Value } from '../values/value.ts';
import { formatVariant, heldDouble } from '../values/variant.ts';
import { catching } from './or-null.ts';

const parser = new JsonParser({ allowsinglequotes: 'false', allownonnumericnumbers: 'false' });

export const jsonOf = (held: string): Json => parser.parse(held) ?? null;

/** The type and value of a part that is no array, object or NULL. */
export function scalarOf(json: NonNullable<Json>): [DataType, Value] {
  if (typeof json !== 'object') return [typeof json === 'string' ? STRING : BOOLEAN, json];
  if (/e/i.test(json.text)) return [DOUBLE, Number(json.text)];
  const { unscaled, scale } = parseDecimal(json.text.replace(/(\.\d*?)0+$/, '$1')) as Scaled;
  if (!json.text.includes('.') && fitsBits(unscaled, 64)) return [LONG, unscaled];
  const precision = Math.max(digitCount(unscaled), scale);
  return precision > MAX_PRECISION ? [DOUBLE, Number(json.text)] : [decimalOf(precision, scale), unscaled];
}

function heldObject(keys: string[], parts: string[]): string {
  if (new Set(keys).size < keys.length)
    throw runtimeError('VARIANT_DUPLICATE_KEY', 'An object in a variant has a key twice.');
  const order = [...keys.keys()].sort((a, b) => (keys[a] < keys[b] ? -1 : 1));
  return `{${order.map((at) => `${JSON.stringify(keys[at])}:${parts[at]}`)}}`;
}

export function heldJson(json: Json): string {
  if (isArray(json)) return `[${json.values.map(heldJson)}]`;
  if (isObject(json)) return heldObject(json.keys, json.values.map(heldJson));
  return json === null ? 'null' : heldValue(...scalarOf(json));
}

export function parseVariant(text: string): string {
  const json = parser.parse(text);
  const held = json === undefined || !text.trim() ? null : catching(heldJson)(json as never);
  if (held !== null) return held as string;
  throw runtimeError(
    'MALFORMED_RECORD_IN_PARSING',
    `This is not JSON, or has a key twice in one object: ${text}. Use \`try_parse_json\` to get NULL instead.`,
  );
}

export function heldValue(type: DataType, value: Value): string {
  if (value === null || type.kind === 'variant') return String(value);
  const inner = innerTypes(type);
  const partsOf = (values: Value[], types: DataType[]): string[] =>
    values.map((each, at) => heldValue(types[at] ?? types[0], each));
  if (type.kind === 'array') return `[${partsOf(value as Value[], inner)}]`;
  if (type.kind === 'struct')
    return heldObject(
      type.fields.map(({ name }) => name),
      partsOf(value as Value[], inner),
    );
  if (type.kind === 'map' && type.keyType.kind === 'string')
    return heldObject((value as MapValue).keys as string[], partsOf((value as MapValue).values, inner.slice(1)));
  if (type.kind === 'string') return JSON.stringify(value);
  if (type.kind === 'decimal')
    return formatDecimal(value as Long, type.scale)
      .replace(/(\.\d*?)0+$/, '$1')
      .replace(/\.$/, '');
  if (isFloating(type) && Number.isFinite(value)) return heldDouble(formatterOf(type, 'UTC', 'cast')(value));
  if (type.kind === 'boolean' || (isNumeric(type) && !isFloating(type))) return String(value);
  throw unsupported(`This ${sqlName(type)} in a variant`);
}

/** `onMismatch` gives the value of a part that is not of its type. */
export function readVariant(
  json: Json,
  type: DataType,
  timeZone: string,
  onMismatch: (json: Json, type: DataType) => null,
): Value {
  if (type.kind === 'variant') return heldJson(json);
  if (json === null) return null;
  const read = (part: Json, inner: DataType): Value => readVariant(part, inner, timeZone, onMismatch);
  if (isArray(json) && type.kind === 'array') return json.values.map((part) => read(part, type.elementType));
  if (isObject(json) && type.kind === 'map')
    return { keys: json.keys, values: json.values.map((part) => read(part, type.valueType)) };
  if (isObject(json) && type.kind === 'struct')
    return type.fields.map(({ name, dataType }) =>
      json.keys.includes(name) ? read(member(json, name), dataType) : null,
    );
  if (isArray(json) || isObject(json))
    return type.kind === 'string' ? formatVariant(heldJson(json)) : onMismatch(json, type);
  const [own, value] = scalarOf(json);
  return (canCast(own, type, true) ? casterOf(own, type, 'try', timeZone)(value) : null) ?? onMismatch(json, type);
}
