// Arrays, and the functions that also take strings or maps.
import { errors } from '../../messages/en/errors/functions.ts';
import { joinTexts } from '../columns/text-functions.ts';
import { joinArrays } from '../../rdd/records/column.ts';
import { ansiError, illegalArgument, runtimeError } from '../errors.ts';
import { isNamed, type Expr, type FunctionCall } from '../expressions/expression.ts';
import type { Semantics } from '../settings.ts';
import { commonType, type Reach } from '../types/coercion.ts';
import {
  arrayOf,
  BINARY,
  BOOLEAN,
  field,
  INT,
  isIntegral,
  isInterval,
  LONG,
  STRING,
  structOf,
  VOID,
  type ArrayType,
  type DataType,
} from '../types/data-type.ts';
import { sortedBy, comparatorOf, keyMakerOf, withoutRepeats, type Comparator } from '../values/compare.ts';
import type { MapValue, Value } from '../values/value.ts';
import {
  allAlike,
  constant,
  elementOf,
  family,
  mismatch,
  typeList,
  typesOf,
  unified,
  unify,
  type Accepted,
  type Declaration,
  type Run,
} from './declaration.ts';
import { checkOrderable } from './predicates.ts';
import { mapLookup } from './structs.ts';

/** Refusing at once is kinder than running out of memory. */
const MOST_ELEMENTS = 50_000_000;

export function arrayOfLength(length: number, item: (index: number) => Value): Value[] {
  if (!(length <= MOST_ELEMENTS))
    throw runtimeError('COLLECTION_SIZE_LIMIT_EXCEEDED', errors.arrayTooLong(length, MOST_ELEMENTS));
  // `Array.from` takes several times as long, and `window` comes here for every row.
  const items: Value[] = [];
  for (let index = 0; index + 1 <= length; index++) items.push(item(index));
  return items;
}

function indexFrom(position: number, length: number): number {
  if (position !== 0) return position > 0 ? position - 1 : length + position;
  throw runtimeError('INVALID_INDEX_OF_ZERO', errors.indexZero());
}

/** Positions count from 1 or, if negative, from the end. */
export const itemAt = <Item>(items: Item[], position: number): Item | undefined =>
  items[indexFrom(position, items.length)];

const itemType = (items: Expr): DataType => elementOf(items) ?? VOID;

/** For `takes`: an array first and an element last, made to agree. */
function withElement(args: Expr[], _: Semantics, reach: Reach = 'exact'): Accepted[] {
  if (args[0].type.kind !== 'array') return ['array', 'any'];
  const types = [itemType(args[0]), args[args.length - 1].type];
  const type = commonType(types, false, reach);
  if (!type) throw mismatch('ARRAY_FUNCTION_DIFF_TYPES', errors.elementTypes(typeList(types)));
  return [arrayOf(type, args[0].type.containsNull), ...args.slice(1, -1).map(() => INT), type];
}

const alikeArrays = (args: Expr[], semantics: Semantics): Accepted[] =>
  args.every(({ type }) => type.kind !== 'array')
    ? ['array']
    : [unify(typesOf(args), { ...semantics, ansi: false }, 'exact')];

/** A function of an array, which is given the order of its elements first. */
function comparing(
  help: string,
  run: (compare: Comparator, items: Value[], other: never) => Value,
  more: Partial<Declaration>,
): Declaration {
  return {
    help,
    signature: 'col, value: value',
    takes: withElement,
    ...more,
    prepare({ args }) {
      const compare = comparatorOf(itemType(args[0]));
      return (items: Value[], other: never) => run(compare, items, other);
    },
  };
}

function extreme(help: string, sign: number): Declaration {
  const best = (compare: Comparator, items: Value[]): Value =>
    items.reduce(
      (sofar, item) => (item !== null && (sofar === null || sign * compare(item, sofar) > 0) ? item : sofar),
      null,
    );
  return comparing(help, best, {
    signature: 'col',
    takes: ['array'],
    returns: ([items]) => checkOrderable(itemType(items)),
    nullable: true,
  });
}

/** `choose` picks from two arrays, given a way to test for membership. Repeats are then dropped. */
function setOperation(
  help: string,
  choose: (first: Value[], second: Value[], isAmong: (items: Value[]) => (item: Value) => boolean) => Value[],
): Declaration {
  return {
    help,
    signature: 'col1, col2',
    takes: alikeArrays,
    returns: unified,
    prepare({ args }) {
      const keyOf = keyMakerOf(itemType(args[0]));
      const isAmong = (items: Value[]) => {
        const members = new Set(items.map(keyOf));
        return (item: Value) => members.has(keyOf(item));
      };
      const distinct = withoutRepeats(itemType(args[0]));
      return (first: Value[], second: Value[]) => distinct(choose(first, second, isAmong));
    },
  };
}

function overlap({ args }: FunctionCall): Run {
  const keyOf = keyMakerOf(itemType(args[0]));
  return (first: Value[], second: Value[]) => {
    const members = new Set(second.map(keyOf));
    if (first.some((item) => item !== null && members.has(keyOf(item)))) return true;
    return first.length > 0 && second.length > 0 && (first.includes(null) || members.has(null)) ? null : false;
  };
}

/** For `takes`: a map and a key, made to agree, or an array and a position that fits an int. */
function withKeyOrPosition([{ type }, key]: Expr[]): Accepted[] {
  if (type.kind === 'array') {
    if (isIntegral(key.type) && key.type.kind !== 'long') return [type, INT];
    throw mismatch('UNEXPECTED_INPUT_TYPE', `A position must be an "INT", not ${typeList([key.type])}. Add a cast.`);
  }
  if (type.kind !== 'map') throw mismatch('UNEXPECTED_INPUT_TYPE', errors.needsCollection(typeList([type])));
  const keyType = commonType([type.keyType, key.type], false, 'exact');
  if (keyType) return [{ ...type, keyType }, keyType];
  throw mismatch(
    'MAP_FUNCTION_DIFF_TYPES',
    `The map's keys and the key must be of one type, but are ${typeList([type.keyType, key.type])}. Add a cast.`,
  );
}

function elementAt(signature: string, isSafe: boolean): Declaration {
  return {
    help: `An element of an array, counted from 1 or, if negative, from the end; or a value of a map.${isSafe ? ' Gives NULL past the end.' : ''}`,
    signature,
    takes: withKeyOrPosition,
    returns: ([items]) => (items.type.kind === 'map' ? items.type.valueType : itemType(items)),
    nullable: true,
    prepare({ args: [{ type }], ansi }) {
      if (type.kind === 'map') return mapLookup(type.keyType);
      return (items: Value[], position: number) => {
        const item = itemAt(items, position);
        if (item !== undefined || isSafe || !ansi) return item ?? null;
        const message = `The index ${position} is out of bounds. The array has ${items.length} elements.`;
        throw ansiError(
          'ArrayIndexOutOfBoundsException',
          'INVALID_ARRAY_INDEX_IN_ELEMENT_AT',
          message,
          'try_element_at',
        );
      };
    },
  };
}

function insert(items: Value[] | null, position: number | null, item: Value): Value[] | null {
  if (items === null || position === null) return null;
  const at = indexFrom(position, items.length + 1);
  const gap = arrayOfLength(Math.max(0, -at, at - items.length), () => null);
  return at < 0 ? [item, ...gap, ...items] : [...items.slice(0, at), ...gap, item, ...items.slice(at)];
}

function slice(items: Value[], position: number, length: number): Value[] {
  if (position === 0) throw illegalArgument('INVALID_PARAMETER_VALUE.START', errors.sliceStart());
  if (length < 0)
    throw illegalArgument(
      'INVALID_PARAMETER_VALUE.LENGTH',
      `The length of a slice must not be negative, but is ${length}.`,
    );
  const start = indexFrom(position, items.length);
  return start < 0 ? [] : items.slice(start, start + length);
}

function concatenation({ type }: FunctionCall): Run {
  if (type.kind === 'array') return (...arrays: Value[][]) => joinArrays(arrays);
  return (...parts: Uint8Array[]) => Uint8Array.from(parts.flatMap((part) => [...part]));
}

const GROWN = { takes: withElement, returns: ([items]: Expr[]) => arrayOf(itemType(items)), acceptsNull: true };
const adding = (where: string, position: number): Declaration => ({
  ...GROWN,
  help: `The array with one more element at the ${where}.`,
  signature: 'col, value: value',
  nullable: ([items]) => items.nullable,
  run: (items: Value[] | null, item: Value) => insert(items, position, item),
});

export const ARRAYS = family({
  size: {
    help: 'The number of elements in an array or entries in a map. Outside ANSI mode, NULL has -1.',
    signature: 'col',
    aliases: 'cardinality',
    takes: ([{ type }]) => [type.kind === 'map' ? 'map' : 'array'],
    returns: INT,
    nullable: ([items], { ansi }) => ansi && items.nullable,
    acceptsNull: true,
    prepare:
      ({ ansi }) =>
      (items: Value[] | MapValue | null) =>
        items === null ? (ansi ? null : -1) : (Array.isArray(items) ? items : items.keys).length,
  },
  array_size: {
    help: 'The number of elements.',
    signature: 'col',
    takes: ['array'],
    returns: INT,
    run: (items: Value[]) => items.length,
  },
  concat: {
    help: 'Joins strings, bytes or arrays end to end.',
    signature: '...cols',
    takes: (args, semantics) =>
      args.some(({ type }) => type.kind === 'array')
        ? allAlike(args, semantics)
        : [args.length > 0 && args.every(({ type }) => type.kind === 'binary') ? BINARY : STRING],
    returns: (args, semantics) => (args.length > 0 ? unified(args, semantics) : STRING),
    emit: (parts, { type }) => (type.kind === 'string' ? `(${parts.join(' + ') || "''"})` : undefined),
    onVectors: ({ type }) => (type.kind === 'string' ? joinTexts : undefined),
    prepare: concatenation,
  },
  reverse: {
    help: 'A string or an array, backwards.',
    signature: 'col',
    takes: ([{ type }]) => [type.kind === 'array' ? type : STRING],
    run: (items: Value[] | string) =>
      typeof items === 'string' ? [...items].toReversed().join('') : items.toReversed(),
  },
  element_at: elementAt('col, extraction: value', false),
  try_element_at: elementAt('col, extraction', true),
  get: {
    help: 'An element of an array, counted from 0, or NULL past either end.',
    signature: 'col, index',
    takes: ['array', INT],
    returns: ([items]) => itemType(items),
    nullable: true,
    run: (items: Value[], index: number) => items[index] ?? null,
  },
  slice: {
    help: 'So many elements from a position, counted from 1 or, if negative, from the end.',
    signature: 'x, start, length',
    takes: ['array', INT],
    run: slice,
  },
  array_contains: comparing(
    'Whether the array holds the value.',
    (compare, items, sought) =>
      items.some((item) => compare(item, sought) === 0) || (items.includes(null) ? null : false),
    {
      takes(args, semantics) {
        if (args.some(({ type }) => type.kind === 'void'))
          throw mismatch('NULL_TYPE', 'A bare NULL has no type to look for. Add a cast.');
        return withElement(args, semantics, isInterval(args[1].type) ? 'exact' : 'decimals');
      },
      returns: BOOLEAN,
      nullable: (args) => args.some(({ nullable }) => nullable) || (args[0].type as ArrayType).containsNull,
    },
  ),
  array_position: comparing(
    'Where the value first occurs, from 1; 0 if nowhere.',
    (compare, items, sought) => items.findIndex((item) => compare(item, sought) === 0) + 1,
    { returns: LONG },
  ),
  array_remove: comparing(
    'The array without any element equal to the value.',
    (compare, items, unwanted) => items.filter((item) => compare(item, unwanted) !== 0),
    {
      signature: 'col, element: value',
    },
  ),
  array_min: extreme('The smallest element, skipping NULL.', -1),
  array_max: extreme('The largest element, skipping NULL.', 1),
  sort_array: comparing(
    'The array in order, NULL being the smallest.',
    (compare, items, ascending) => sortedBy(ascending ? compare : (a, b) => compare(b, a), items),
    {
      signature: 'col, asc: value = true',
      takes: ['array', BOOLEAN],
      returns: ([{ type }, ascending]) => (constant(ascending), checkOrderable(type)),
    },
  ),
  array_distinct: { ...setOperation('The array without repeats.', (items) => items), signature: 'col' },
  array_union: setOperation('The distinct elements of either array.', (first, second) => [...first, ...second]),
  array_intersect: setOperation('The distinct elements of both arrays.', (first, second, isAmong) =>
    first.filter(isAmong(second)),
  ),
  array_except: setOperation(
    'The distinct elements of the first array that the second lacks.',
    (first, second, isAmong) => {
      const isInSecond = isAmong(second);
      return first.filter((item) => !isInSecond(item));
    },
  ),
  arrays_overlap: {
    help: 'Whether the arrays share an element.',
    signature: 'a1, a2',
    takes: alikeArrays,
    returns: BOOLEAN,
    nullable: (args) => args.some(({ nullable, type }) => nullable || (type as ArrayType).containsNull),
    prepare: overlap,
  },
  array_compact: {
    help: 'The array without its NULLs.',
    signature: 'col',
    takes: ['array'],
    returns: ([items]) => arrayOf(itemType(items), false),
    run: (items: Value[]) => items.filter((item) => item !== null),
  },
  array_insert: {
    ...GROWN,
    help: 'The array with one more element at a position, counted from 1 or, if negative, from the end.',
    signature: 'arr, pos, value: value',
    run: insert,
  },
  array_append: adding('end', -1),
  array_prepend: adding('start', 1),
  array_repeat: {
    help: 'An array that holds a value so many times.',
    signature: 'col, count',
    takes: ['any', INT],
    returns: ([{ type, nullable }]) => arrayOf(type, nullable),
    nullable: ([, count]) => count.nullable,
    acceptsNull: true,
    run: (item: Value, count: number | null) => (count === null ? null : arrayOfLength(count, () => item)),
  },
  array_join: {
    help: 'Joins the elements with a delimiter. NULL is skipped, unless it is given a replacement.',
    signature: 'col, delimiter: value, null_replacement?: value',
    takes: [arrayOf(STRING), STRING],
    returns: STRING,
    run: (items: Value[], delimiter: string, replacement?: string) =>
      items.flatMap((item) => item ?? replacement ?? []).join(delimiter),
  },
  flatten: {
    help: 'Joins an array of arrays into one.',
    signature: 'col',
    takes: ([items]) => [itemType(items).kind === 'array' ? items.type : arrayOf(arrayOf(VOID))],
    returns: ([items]) => itemType(items),
    nullable: ([{ type, nullable }]) => nullable || (type as ArrayType).containsNull,
    run: (arrays: Value[]) => (arrays.includes(null) ? null : arrays.flat()),
  },
  arrays_zip: {
    help: 'An array of structs, the nth holding the nth element of each array.',
    signature: '...cols',
    takes: ['array'],
    returns: (args) =>
      arrayOf(structOf(args.map((arg, at) => field(isNamed(arg) ? arg.name : String(at), itemType(arg)))), false),
    run: (...arrays: Value[][]) =>
      arrayOfLength(Math.max(0, ...arrays.map(({ length }) => length)), (at) =>
        arrays.map((items) => items[at] ?? null),
      ),
  },
});
