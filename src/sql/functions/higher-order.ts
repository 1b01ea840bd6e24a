// Functions that take a lambda.
import { errors } from '../../messages/en/errors/functions.ts';
import type { Expr, FunctionCall } from '../expressions/expression.ts';
import { arrayOf, BOOLEAN, INT, innerTypes, mapOf, sameType, type DataType } from '../types/data-type.ts';
import { comparatorOf, keyMakerOf } from '../values/compare.ts';
import type { MapValue, Value } from '../values/value.ts';
import { arrayOfLength } from './arrays.ts';
import { elementOf, family, mapTypeOf, mismatch, typeList, unify, type Declaration, type Run } from './declaration.ts';
import { entriesOf, fromEntries } from './maps.ts';

type Lambda = (...values: Value[]) => Value;

/** The type of what an argument gives, which must be a lambda and, if a type is wanted, give that. */
function resultOf(lambda: Expr, wanted?: DataType): DataType {
  if (lambda.kind !== 'lambda') throw mismatch('UNEXPECTED_INPUT_TYPE', errors.needsLambda());
  if (!wanted || lambda.type.kind === 'void' || sameType(lambda.type, wanted)) return wanted ?? lambda.type;
  throw mismatch(
    'UNEXPECTED_INPUT_TYPE',
    `The function must give ${typeList([wanted])}, but gives ${typeList([lambda.type])}. Add a cast.`,
  );
}

const mayGiveNull = (lambda: Expr): boolean => lambda.args[0].nullable;
const filtered = ([items, test]: Expr[]): DataType => (resultOf(test, BOOLEAN), items.type);

// A column's name shows the lambda that Spark puts in where none is given.
const PARAMETER = 'namedlambdavariable()';
const lambdaText = (body: string, parameters: number): string =>
  `lambdafunction(${body}${`, ${PARAMETER}`.repeat(parameters)})`;
const NULLS_LAST = [
  ['((x IS NULL) AND (x IS NULL))', 0],
  ['(x IS NULL)', 1],
  ['(x IS NULL)', -1],
  ['(x < x)', -1],
  ['(x > x)', 1],
]
  .reduceRight((otherwise, [test, order]) => `(IF(${test}, ${order}, ${otherwise}))`, '0')
  .replaceAll('x', PARAMETER);

const OVER_ARRAY = {
  signature: 'col, f',
  takes: ['array'],
  lambda: ([items]) => [elementOf(items), INT],
} satisfies Partial<Declaration>;
const OVER_MAP = {
  signature: 'col, f',
  takes: ['map'],
  lambda: ([map]) => innerTypes(map.type),
} satisfies Partial<Declaration>;

/** One element that gives `decisive` settles it. Otherwise a NULL leaves it unknown. */
function quantifier(help: string, decisive: boolean): Declaration {
  return {
    ...OVER_ARRAY,
    help,
    returns: ([, test]) => resultOf(test, BOOLEAN),
    nullable: ([items, test]) => items.nullable || mayGiveNull(test),
    run(items: Value[], test: Lambda) {
      let isUnknown = false;
      for (const [at, item] of items.entries()) {
        const verdict = test(item, at);
        if (verdict === decisive) return decisive;
        isUnknown ||= verdict === null;
      }
      return isUnknown ? null : !decisive;
    },
  };
}

function sorter({ args }: FunctionCall): Run {
  const compare = comparatorOf(elementOf(args[0]));
  const nullsLast: Lambda = (a, b) => (a === null || b === null ? compare(b, a) : compare(a, b));
  return (items: Value[], order = nullsLast) => items.toSorted((a, b) => Number(order(a, b)));
}

function mapZipper({ args }: FunctionCall): Run {
  const keyOf = keyMakerOf(mapTypeOf(args[0]).keyType);
  return (left: MapValue, right: MapValue, combine: Lambda): MapValue => {
    const [first, second] = [left, right].map(
      (map) => new Map(entriesOf(map).map(([key, value]) => [keyOf(key), value])),
    );
    const keys = [...left.keys, ...right.keys.filter((key) => !first.has(keyOf(key)))];
    return {
      keys,
      values: keys.map((key) => combine(key, first.get(keyOf(key)) ?? null, second.get(keyOf(key)) ?? null)),
    };
  };
}

export const HIGHER_ORDER = family({
  transform: {
    ...OVER_ARRAY,
    help: 'Applies a function to each element, and its index if it takes two arguments.',
    returns: ([, change]) => arrayOf(resultOf(change), mayGiveNull(change)),
    run: (items: Value[], change: Lambda) => items.map((item, at) => change(item, at)),
  },
  filter: {
    ...OVER_ARRAY,
    help: 'The elements that pass a test.',
    returns: filtered,
    run: (items: Value[], test: Lambda) => items.filter((item, at) => test(item, at)),
  },
  exists: quantifier('Whether any element passes a test.', true),
  forall: quantifier('Whether every element passes a test.', false),
  aggregate: {
    help: 'Folds the elements into one value, and may then finish it.',
    signature: 'col, initialValue, merge, finish?',
    aliases: 'reduce',
    text: (args, name) => `${name}(${[...args, lambdaText(PARAMETER, 1)].slice(0, 4).join(', ')})`,
    takes: ['array', 'any'],
    lambda: ([items, zero, merge]) => (merge ? [zero.type] : [zero.type, elementOf(items)]),
    returns: ([, zero, merge, finish]) => (resultOf(merge, zero.type), resultOf(finish ?? merge)),
    nullable: true,
    acceptsNull: true,
    run: (items: Value[] | null, zero: Value, merge: Lambda, finish: Lambda = (state) => state) =>
      items && finish(items.reduce((state, item) => merge(state, item), zero)),
  },
  zip_with: {
    help: 'Combines two arrays element by element, the shorter being padded with NULL.',
    signature: 'left, right, f',
    takes: ['array'],
    lambda: (arrays) => arrays.map(elementOf),
    returns: (args) => arrayOf(resultOf(args[2]), mayGiveNull(args[2])),
    run: (left: Value[], right: Value[], combine: Lambda) =>
      arrayOfLength(Math.max(left.length, right.length), (at) => combine(left[at] ?? null, right[at] ?? null)),
  },
  array_sort: {
    help: 'The array in ascending order with NULL last, or in the order of a comparator.',
    signature: 'col, comparator?',
    text: ([items, order = lambdaText(NULLS_LAST, 2)]) => `array_sort(${items}, ${order})`,
    takes: ['array'],
    lambda: ([items]) => [elementOf(items), elementOf(items)],
    returns: ([items, order]) => (order && resultOf(order, INT), items.type),
    prepare: sorter,
  },
  transform_keys: {
    ...OVER_MAP,
    help: 'Replaces each key by a function of the key and its value.',
    returns: ([map, change]) => ({ ...mapTypeOf(map), keyType: resultOf(change) }),
    prepare: fromEntries((map: MapValue, change: Lambda) =>
      entriesOf(map).map(([key, value]) => [change(key, value), value]),
    ),
  },
  transform_values: {
    ...OVER_MAP,
    help: 'Replaces each value by a function of its key and the value.',
    returns: ([map, change]) => mapOf(mapTypeOf(map).keyType, resultOf(change), mayGiveNull(change)),
    run: ({ keys, values }: MapValue, change: Lambda) => ({
      keys,
      values: keys.map((key, at) => change(key, values[at])),
    }),
  },
  map_filter: {
    ...OVER_MAP,
    help: 'The entries whose key and value pass a test.',
    returns: filtered,
    prepare: fromEntries((map: MapValue, test: Lambda) => entriesOf(map).filter(([key, value]) => test(key, value))),
  },
  map_zip_with: {
    help: 'Combines two maps by a function of each key and its two values.',
    signature: 'col1, col2, f',
    takes(args, semantics) {
      const maps = args.slice(0, 2).map(mapTypeOf);
      if (maps.some(({ kind }) => kind !== 'map')) return ['map'];
      const keyType = unify(
        maps.map((map) => map.keyType),
        semantics,
      );
      return maps.map((map) => ({ ...map, keyType }));
    },
    lambda: ([left, right]) => [...innerTypes(left.type), mapTypeOf(right).valueType],
    returns: (args) => mapOf(mapTypeOf(args[0]).keyType, resultOf(args[2]), mayGiveNull(args[2])),
    prepare: mapZipper,
  },
});
