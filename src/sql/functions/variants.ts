// Variants: JSON that has been parsed, and whose parts keep their types.
import { illegalArgument, runtimeError } from '../errors.ts';
import { isArray, isObject, type Json } from '../files/json-parser.ts';
import { parseType } from '../parser/types.ts';
import { widerType } from '../types/coercion.ts';
import {
  arrayOf,
  asNullable,
  BOOLEAN,
  field,
  INT,
  STRING,
  structOf,
  VARIANT,
  VOID,
  type DataType,
} from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { formatVariant } from '../values/variant.ts';
import { constant, family, folding, type Declaration } from './declaration.ts';
import { orNull } from './or-null.ts';
import { heldJson, heldValue, jsonOf, parseVariant, readVariant, scalarOf } from './variant-values.ts';

const STEP = /\.([^.[]+)|\['([^']*)'\]|\["([^"]*)"\]|\[(\d+)\]/g;

/** Gives nothing where there is no such part. */
function partAt(whole: Json, path: string): Json | undefined {
  if (path.replace(STEP, '') !== '$')
    throw illegalArgument('INVALID_VARIANT_GET_PATH', `'${path}' is not a path such as '$.tags[0]'.`);
  return [...path.matchAll(STEP)].reduce<Json | undefined>((json, [, name, single, double, index]) => {
    if (index) return isArray(json) ? json.values[Number(index)] : undefined;
    return isObject(json) ? json.values[json.keys.indexOf(name ?? single ?? double)] : undefined;
  }, whole);
}

function refuseCast(json: Json, type: DataType): never {
  const message = `The variant ${formatVariant(heldJson(json))} cannot be cast to "${sqlName(type)}". Use \`try_variant_get\` to get NULL instead.`;
  throw runtimeError('INVALID_VARIANT_CAST', message);
}

const getting = (isSafe: boolean): Declaration => ({
  help: `The part of a variant at a path such as '$.tags[0]', as a type.${isSafe ? ' Gives NULL if it is not of that type.' : ''}`,
  signature: 'v, path: value, targetType: value = "variant"',
  takes: [VARIANT, STRING],
  returns: ([, , type]) => asNullable(parseType(constant<string | null>(type) ?? '')),
  nullable: true,
  text: ([variant, path], name) => `${name}(${variant}, ${path})`,
  prepare:
    ({ type, timeZone }) =>
    (held: string, path: string) => {
      const part = partAt(jsonOf(held), path);
      return part === undefined ? null : readVariant(part, type, timeZone, isSafe ? () => null : refuseCast);
    },
});

function merged(a: DataType, b: DataType): DataType {
  if (a.kind === 'array' && b.kind === 'array') return arrayOf(merged(a.elementType, b.elementType));
  if (a.kind !== 'struct' || b.kind !== 'struct') return widerType(a, b, true, 'decimals') ?? VARIANT;
  const types = new Map<string, DataType>();
  for (const { name, dataType } of [...a.fields, ...b.fields])
    types.set(name, merged(types.get(name) ?? VOID, dataType));
  return structOf([...types.keys()].sort().map((name) => field(name, types.get(name) as DataType)));
}

function typeOf(json: Json): DataType {
  if (isArray(json)) return arrayOf(json.values.map(typeOf).reduce(merged, VOID));
  if (isObject(json)) return structOf(json.keys.map((name, at) => field(name, typeOf(json.values[at]))));
  return json === null ? VOID : scalarOf(json)[0];
}

const schemaText = (type: DataType): string => sqlName(type).replaceAll('STRUCT<', 'OBJECT<');

function partRows(held: string): [number, string | null, string][] {
  const json = jsonOf(held);
  const parts = isArray(json) || isObject(json) ? json.values : [];
  return parts.map((part, at) => [at, isObject(json) ? json.keys[at] : null, heldJson(part)]);
}

const exploding = (outer: boolean): Declaration => ({
  help: 'A row for each element or field of a variant.',
  signature: 'input',
  sqlParameters: 'input',
  sqlOnly: true,
  takes: [VARIANT],
  generate: {
    outer,
    columns: () => [field('pos', INT, false), field('key', STRING), field('value', VARIANT, false)],
    prepare: () => partRows,
  },
});

const PARSE_JSON: Declaration = {
  help: 'Reads JSON as a variant.',
  signature: 'col',
  takes: [STRING],
  returns: VARIANT,
  run: parseVariant,
};
const SCHEMA = { signature: 'v', takes: [VARIANT], returns: STRING };

export const VARIANTS = family({
  parse_json: PARSE_JSON,
  try_parse_json: orNull(PARSE_JSON),
  to_variant_object: {
    help: 'A struct, map or array as a variant.',
    signature: 'col',
    returns: VARIANT,
    prepare:
      ({ args: [{ type }] }) =>
      (value: unknown) =>
        heldValue(type, value),
  },
  variant_get: getting(false),
  try_variant_get: getting(true),
  is_variant_null: {
    help: "Whether a variant is JSON's null.",
    signature: 'v',
    takes: [VARIANT],
    returns: BOOLEAN,
    nullable: false,
    acceptsNull: true,
    run: (held: string | null) => held === 'null',
  },
  schema_of_variant: {
    ...SCHEMA,
    help: 'The type of what a variant holds.',
    run: (held: string) => schemaText(typeOf(jsonOf(held))),
  },
  schema_of_variant_agg: {
    ...SCHEMA,
    help: 'The type that fits what all the variants hold.',
    nullable: false,
    fold: () =>
      folding<DataType>({
        zero: () => VOID,
        add: (type, held: string) => merged(type, typeOf(jsonOf(held))),
        merge: merged,
        result: schemaText,
      }),
  },
  variant_explode: exploding(false),
  variant_explode_outer: exploding(true),
});
