// Making maps and taking them apart.
import { errors } from '../../messages/en/errors/functions.ts';
import { AnalysisException, runtimeError } from '../errors.ts';
import type { Expr, FunctionCall } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { arrayOf, field, mapOf, STRING, structOf, type ArrayType, type MapType } from '../types/data-type.ts';
import { isPrimitive, keyMakerOf, withoutRepeats } from '../values/compare.ts';
import { formatterOf } from '../values/format.ts';
import { javaRegex, splitByRegex } from '../values/java-regex.ts';
import type { MapValue, Value } from '../values/value.ts';
import {
  allAlike,
  elementOf,
  family,
  mapTypeOf,
  mismatch,
  unified,
  type Declaration,
  type Run,
} from './declaration.ts';
import { rememberLast } from './remember-last.ts';

export type Entry = [key: Value, value: Value];

export const entriesOf = ({ keys, values }: MapValue): Entry[] => keys.map((key, at) => [key, values[at]]);

/** Makes the maps that a call returns, refusing a key that is NULL or repeated. */
function mapMaker({ type, timeZone, lastKeyWins }: FunctionCall): (entries: Entry[]) => MapValue {
  const { keyType } = type as MapType;
  const [keyOf, distinct] = [keyMakerOf(keyType), withoutRepeats(keyType)];
  return (entries) => {
    const keys = entries.map((entry) => entry[0]);
    if (!keys.includes(null) && distinct(keys).length === keys.length)
      return { keys, values: entries.map((entry) => entry[1]) };
    const kept = new Map<unknown, Entry>();
    for (const [key, value] of entries) {
      if (key === null) throw runtimeError('NULL_MAP_KEY', 'Cannot use null as map key.');
      if (!lastKeyWins && kept.has(keyOf(key))) {
        const remedy = 'To keep its last value, set "spark.sql.mapKeyDedupPolicy" to "LAST_WIN".';
        throw runtimeError(
          'DUPLICATED_MAP_KEY',
          `Duplicate map key ${formatterOf(keyType, timeZone, 'show')(key)} was found. ${remedy}`,
        );
      }
      kept.set(keyOf(key), [key, value]);
    }
    return { keys: Array.from(kept.values(), ([key]) => key), values: Array.from(kept.values(), ([, value]) => value) };
  };
}

/** For `prepare`: a function that gives the entries of a map, or NULL. */
export const fromEntries =
  (entries: (...values: never[]) => Entry[] | null) =>
  (made: FunctionCall): Run => {
    const make = mapMaker(made);
    return (...values) => {
      const list = entries(...values);
      return list && make(list);
    };
  };

const alternate = <Item>(items: Item[], from: 0 | 1): Item[] => items.filter((_, at) => at % 2 === from);

function zipped(keys: Value[], values: Value[]): Entry[] {
  if (keys.length === values.length) return entriesOf({ keys, values });
  throw runtimeError('MAP_KEY_VALUE_DIFF_SIZES', errors.mapLengths(values.length, keys.length));
}

function entryTypes(entries: Expr): MapType {
  const entry = elementOf(entries);
  if (entry.kind === 'struct' && entry.fields.length === 2)
    return mapOf(entry.fields[0].dataType, entry.fields[1].dataType, entry.fields[1].nullable);
  throw mismatch('UNEXPECTED_INPUT_TYPE', 'The entries of a map must be structs of two fields.');
}

const [pairRegex, keyRegex] = [rememberLast(javaRegex), rememberLast(javaRegex)];

const ofMap = (help: string, returns: (type: MapType) => ArrayType, run: (map: MapValue) => Value): Declaration => ({
  help,
  signature: 'col',
  takes: ['map'],
  returns: ([map]) => returns(mapTypeOf(map)),
  run,
});

export const MAPS = family({
  create_map: {
    help: 'A map, from keys and values in turn.',
    signature: '...cols',
    sqlAliases: 'map',
    takes(args, semantics) {
      if (args.length % 2 === 1)
        throw new AnalysisException('WRONG_NUM_ARGS.WITHOUT_SUGGESTION', errors.mapArguments(args.length));
      const types = ([0, 1] as const).map((from) => unified(alternate(args, from), semantics));
      return args.map((_, at) => types[at % 2]);
    },
    returns: (args, semantics) =>
      mapOf(
        unified(alternate(args, 0), semantics),
        unified(alternate(args, 1), semantics),
        alternate(args, 1).some(({ nullable }) => nullable),
      ),
    nullable: false,
    acceptsNull: true,
    text: (args) => `map(${args.join(', ')})`,
    // Keys that are constants are checked once.
    emit(parts, { args }) {
      const keys = alternate(args, 0).map((key) =>
        key.kind === 'literal' && isPrimitive(key.type) ? key.value : null,
      );
      if (keys.includes(null) || new Set(keys).size < keys.length) return undefined;
      return `({ keys: [${alternate(parts, 0).join(', ')}], values: [${alternate(parts, 1).join(', ')}] })`;
    },
    prepare: fromEntries((...parts: Value[]) => zipped(alternate(parts, 0), alternate(parts, 1))),
  },
  map_from_arrays: {
    help: 'A map, from an array of keys and one of values.',
    signature: 'col1, col2',
    takes: ['array'],
    returns: ([keys, values]) => mapOf(elementOf(keys), elementOf(values), (values.type as ArrayType).containsNull),
    prepare: fromEntries(zipped),
  },
  map_from_entries: {
    help: 'A map, from an array of structs of a key and a value.',
    signature: 'col',
    takes: ['array'],
    returns: ([entries]) => entryTypes(entries),
    nullable: ([{ nullable, type }]) => nullable || (type as ArrayType).containsNull,
    prepare: fromEntries((entries: Entry[]) => (entries.every(Boolean) ? entries : null)),
  },
  map_concat: {
    help: 'The entries of all the maps.',
    signature: '...cols',
    takes: (args, semantics) => (args.some(({ type }) => type.kind === 'map') ? allAlike(args, semantics) : ['map']),
    returns: (args, semantics) => (args.length > 0 ? unified(args, semantics) : mapOf(STRING, STRING)),
    prepare: fromEntries((...maps: MapValue[]) => maps.flatMap(entriesOf)),
  },
  str_to_map: {
    help: 'A map, from text cut by two regular expressions.',
    signature: 'text, pairDelim = ",", keyValueDelim = ":"',
    takes: [STRING],
    returns: mapOf(STRING, STRING),
    prepare: fromEntries((text: string, between: string, within: string) =>
      splitByRegex(text, pairRegex(between)).map((pair) => {
        const [key, value = null] = splitByRegex(pair, keyRegex(within), 2);
        return [key, value];
      }),
    ),
  },
  map_keys: ofMap(
    'The keys, as an array.',
    ({ keyType }) => arrayOf(keyType),
    ({ keys }) => keys,
  ),
  map_values: ofMap(
    'The values, as an array.',
    ({ valueType }) => arrayOf(valueType),
    ({ values }) => values,
  ),
  map_entries: ofMap(
    'The entries, as an array of structs.',
    (type) =>
      arrayOf(
        structOf([field('key', type.keyType, false), field('value', type.valueType, type.valueContainsNull)]),
        false,
      ),
    entriesOf,
  ),
  map_contains_key: {
    help: 'Whether the map has the key.',
    signature: 'col, value: value',
    takes: ['map', 'any'],
    rewrite: ([map, key]) => call('array_contains', call('map_keys', map), key),
  },
});
