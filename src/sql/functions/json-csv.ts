// JSON and CSV held in a column, read and written as in files.
import { toArray } from '../../rdd/records/column.ts';
import { Tuples } from '../columns/tuples.ts';
import { Vector } from '../columns/vector.ts';
import { AnalysisException, illegalArgument } from '../errors.ts';
import type { Expr, FunctionCall } from '../expressions/expression.ts';
import { csvWriter, inferCsvSchema, parseCsv } from '../files/csv.ts';
import { compactText, isArray, isObject, JsonParser, member, type Json } from '../files/json-parser.ts';
import { inferJsonType } from '../files/json-schema.ts';
import { jsonLineWriter, jsonReader, jsonWriter } from '../files/json.ts';
import { corruptColumn, keepsMalformed, sessionOptions, type Options } from '../files/options.ts';
import { Batch } from '../operators/batch.ts';
import { parseType } from '../parser/types.ts';
import {
  arrayOf,
  asNullable,
  field,
  innerTypes,
  INT,
  isNested,
  mapOf,
  STRING,
  type DataType,
  type StructType,
} from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import type { MapValue, Value } from '../values/value.ts';
import { constant, family, type Declaration, type Run, type VectorRun } from './declaration.ts';
import { rememberLast } from './remember-last.ts';

export const OPTIONS = mapOf(STRING, STRING);

export function optionsAt(position: number, { args, ...semantics }: FunctionCall): Options {
  const { keys, values } = (args[position] && constant<MapValue | null>(args[position])) ?? { keys: [], values: [] };
  return {
    ...sessionOptions(semantics),
    ...Object.fromEntries(keys.map((key, at) => [String(key).toLowerCase(), values[at] as string])),
  };
}

export function schemaOf(text: Expr, isAllowed: (type: DataType) => boolean): DataType {
  const type = asNullable(parseType(constant<string | null>(text) ?? ''));
  if (isAllowed(type)) return type;
  throw new AnalysisException(
    'INVALID_SCHEMA',
    `"${sqlName(type)}" is no schema. Give names and types, such as 'id int, name string'.`,
  );
}

function flatSchemaOf(text: Expr): DataType {
  const type = schemaOf(text, ({ kind }) => kind === 'struct');
  const nested = innerTypes(type).find(isNested);
  if (nested) throw new AnalysisException('UNSUPPORTED_DATATYPE', `CSV cannot hold the type "${sqlName(nested)}".`);
  return type;
}

const arrayWith = (values: Json[]): Json => ({ kind: 'array', text: '', values });

function fromJson(parsed: FunctionCall): Run {
  const [{ type }, options] = [parsed, optionsAt(2, parsed)];
  const corrupt = type.kind === 'struct' ? type.fields.findIndex(({ name }) => name === corruptColumn(options)) : -1;
  let isMalformed = false;
  const read = jsonReader(type, { options, onMismatch: () => (isMalformed = true) });
  const parser = new JsonParser(options);
  return (text: string) => {
    const json = parser.parse(text);
    if (json === undefined && !text.trim()) return null;
    isMalformed = json === undefined || json === null;
    const isLoneElement = type.kind === 'array' && type.elementType.kind === 'struct' && isObject(json);
    const value = json === undefined ? null : read(isLoneElement ? arrayWith([json]) : json);
    if (!isMalformed || !keepsMalformed(text, options) || type.kind !== 'struct') return value;
    return type.fields.map((_, at) => (at === corrupt ? text : ((value as Value[] | null)?.[at] ?? null)));
  };
}

function fromCsv(parsed: FunctionCall): Run {
  const schema = parsed.type as StructType;
  const reading = { schema, ordinals: [...schema.fields.keys()], options: optionsAt(2, parsed) };
  return (text: string) => [...parseCsv([text], reading)][0].rows().at(0) ?? null;
}

/** Writes a column of structs as a file's rows are written. */
function asLines(writerOf: typeof csvWriter, written: FunctionCall): VectorRun {
  const schema = written.args[0].type as StructType;
  const write = writerOf(schema, optionsAt(1, written), '');
  return ([{ dense }], length) => {
    if (dense.storage instanceof Tuples)
      return new Vector(write(new Batch(length, dense.storage.fields)), dense.isNull);
    const structs = toArray(dense.values) as (Value[] | null)[];
    const rows = structs.map((struct) => struct ?? schema.fields.map(() => null));
    const isNull = Uint8Array.from(structs, (struct) => Number(struct === null));
    return new Vector(write(Batch.ofRows(rows, schema.fields.length)), isNull);
  };
}

const lenient = new JsonParser({ allowunquotedcontrolchars: 'true' });
const parseJsonText = (text: string): Json => lenient.parse(text) ?? null;
const textOrNull = (json: Json): string | null =>
  json === null || typeof json === 'string' ? json : compactText(json);

/** A name, an index, or null for every element. */
type PathStep = string | number | null;

const PATH_STEP = /\.([^.[]+)|\['([^']*)'\]|\[(\d+)\]|\[\*\]/g;

const stepsOf = rememberLast((path): PathStep[] | null => {
  if (path.replace(PATH_STEP, '') !== '$') return null;
  return Array.from(
    path.matchAll(PATH_STEP),
    ([, name, quoted, index]) => name ?? quoted ?? (index ? Number(index) : null),
  );
});

/** Undefined where the path leads nowhere. To Spark, a field that is null is nowhere, but an element is not. */
function follow(json: Json | undefined, steps: PathStep[], depth = 0): Json | undefined {
  if (depth === steps.length) return json;
  const step = steps[depth];
  if (typeof step === 'string') {
    for (let at = 0; isObject(json) && at < json.keys.length; at++) {
      const found = json.keys[at] === step ? follow(json.values[at] ?? undefined, steps, depth + 1) : undefined;
      if (found !== undefined) return found;
    }
    return undefined;
  }
  if (!isArray(json)) return undefined;
  if (step !== null) return follow(json.values[step], steps, depth + 1);
  const found = json.values.map((element) => follow(element, steps, depth + 1)).filter((each) => each !== undefined);
  return found.length > 1 ? arrayWith(found) : found[0];
}

/** The options do not show in a column's name, and nor does a schema. */
const FIRST_ONLY: Partial<Declaration> = { text: ([value], name) => `${name}(${value})` };
export const READING = {
  ...FIRST_ONLY,
  signature: 'col, schema: value, options?: value',
  takes: [STRING, STRING, OPTIONS],
  nullable: true,
};
export const WRITING = { ...FIRST_ONLY, signature: 'col, options?: value', returns: STRING, nullable: true };
export const INFERRING = { ...FIRST_ONLY, takes: [STRING, OPTIONS] };
const OF_JSON = { signature: 'col', takes: [STRING], nullable: true };

export const JSON_CSV = family({
  from_json: {
    ...READING,
    help: 'Reads JSON as a struct, array or map.',
    returns: ([, schema]) => schemaOf(schema, isNested),
    text: ([json, schema]) => (/^\s*map\s*</i.test(schema) ? 'entries' : `from_json(${json})`),
    prepare: fromJson,
  },
  to_json: {
    ...WRITING,
    help: 'Writes a struct, array or map as JSON.',
    takes: ([{ type }]) => [isNested(type) || type.kind === 'variant' ? type : 'struct', OPTIONS],
    onVectors: (written) => (written.args[0].type.kind === 'struct' ? asLines(jsonLineWriter, written) : undefined),
    prepare: (written) => jsonWriter(written.args[0].type, optionsAt(1, written)),
  },
  schema_of_json: {
    ...INFERRING,
    help: 'The type that Spark infers for some JSON.',
    signature: 'json: value, options?: value',
    prepare(inferred) {
      const options = optionsAt(1, inferred);
      return (text: string) => {
        const json = new JsonParser(options).parse(text);
        if (json === undefined && text.trim())
          throw illegalArgument('MALFORMED_RECORD_IN_PARSING', `This is not JSON: ${text}`);
        return sqlName(inferJsonType(json ?? null, options));
      };
    },
  },
  get_json_object: {
    ...OF_JSON,
    help: "The part of some JSON at a path such as '$.tags[0]', as text.",
    signature: 'col, path: value',
    run(text: string, path: string) {
      const steps = stepsOf(path);
      const found = steps ? follow(lenient.parse(text), steps) : undefined;
      if (found === undefined) return null;
      // A string that a wildcard found keeps its quotes.
      return typeof found === 'string' && !steps?.includes(null) ? found : compactText(found);
    },
  },
  json_tuple: {
    help: 'A column for each of these fields of a JSON object.',
    signature: 'col, field: value, ...fields: value',
    takes: [STRING],
    acceptsNull: true,
    generate: {
      outer: true,
      columns: (args) => args.slice(1).map((_, at) => field(`c${at}`, STRING)),
      prepare:
        () =>
        (text: string | null, ...names: string[]) => {
          const json = parseJsonText(text ?? '');
          return [names.map((name) => textOrNull(member(json, name)))];
        },
    },
  },
  json_array_length: {
    ...OF_JSON,
    help: 'The number of elements in a JSON array.',
    returns: INT,
    run(text: string) {
      const json = parseJsonText(text);
      return isArray(json) ? json.values.length : null;
    },
  },
  json_object_keys: {
    ...OF_JSON,
    help: 'The keys of a JSON object.',
    returns: arrayOf(STRING),
    run(text: string) {
      const json = parseJsonText(text);
      return isObject(json) ? json.keys : null;
    },
  },
  from_csv: {
    ...READING,
    help: 'Reads a line of CSV as a struct.',
    returns: ([, schema]) => flatSchemaOf(schema),
    nullable: ([text]) => text.nullable,
    prepare: fromCsv,
  },
  to_csv: {
    ...WRITING,
    help: 'Writes a struct as a line of CSV.',
    takes: ['struct', OPTIONS],
    onVectors: (written) => asLines(csvWriter, written),
  },
  schema_of_csv: {
    ...INFERRING,
    help: 'The type that Spark infers for a line of CSV.',
    signature: 'csv: value, options?: value',
    prepare(inferred) {
      const options = { ...optionsAt(1, inferred), inferschema: 'true', header: 'false' };
      return (text: string) => {
        if (!text) throw illegalArgument('MALFORMED_CSV_RECORD', 'An empty line has no schema.');
        return sqlName(inferCsvSchema([[text]], options));
      };
    },
  },
});
