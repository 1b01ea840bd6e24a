// The everyday aggregates. Each folds a partition into a state, and states merge after the shuffle.
import { numericOf } from '../columns/builder.ts';
import { overflow, runtimeError } from '../errors.ts';
import { literal, type AggregateCall, type Expr } from '../expressions/expression.ts';
import { call, convert } from '../expressions/syntax.ts';
import {
  arrayOf,
  BOOLEAN,
  decimalOf,
  DOUBLE,
  field,
  isIntegral,
  isInterval,
  LONG,
  structOf,
  VOID,
  widestInterval,
  type DataType,
} from '../types/data-type.ts';
import { comparatorOf, FEW_VALUES, isPrimitive, keyMakerOf } from '../values/compare.ts';
import { divideRounded, fitsPrecision, rescale } from '../values/decimal.ts';
import * as long from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { integerFit } from './arithmetic.ts';
import {
  constant,
  elementOf,
  family,
  folding,
  type Accepted,
  type Declaration,
  type Fold,
  type Tally,
} from './declaration.ts';

const summable = ([{ type }]: Expr[]): Accepted[] => [isInterval(type) || type.kind === 'timestamp' ? type : 'numeric'];
/** Timestamps are summed as their seconds. */
const inSeconds: Declaration['rewrite'] = ([value], _, name) =>
  value.type.kind === 'timestamp' ? call(name, convert(value, DOUBLE)) : undefined;
const plus = (a: number, b: number): number => a + b;

/** A fold whose state is one of its values, or NULL before the first. */
export function reducing<State>(type: DataType, combine: (a: State, b: State) => State): Fold<State | null> {
  return {
    zero: () => null,
    add: (state, value: State) => (state === null ? value : combine(state, value)),
    merge: (state, other) => (other === null ? state : state === null ? other : combine(state, other)),
    stateType: type,
  };
}

const added = (total: string, value: string): string => `${total} + ${value}`;
const totalOrNull = (total: number, count: number): number | null => (count > 0 ? total : null);

const SUM_OF_DOUBLES: Fold<number | null> = { ...reducing(DOUBLE, plus), tally: { next: added, state: totalOrNull } };
const exactSum = (type: DataType): Fold<long.Long | null> => ({
  ...reducing(type, long.add),
  tally: { next: added, isExact: true, state: totalOrNull },
});

function sum({ type, ansi }: AggregateCall, isSafe = false): Fold<unknown> {
  const mode = isSafe ? 'try' : ansi ? 'ansi' : 'legacy';
  if (type.kind === 'double') return SUM_OF_DOUBLES;
  if (type.kind === 'decimal') {
    return {
      ...exactSum(type),
      result(total: long.Long | null) {
        if (total === null || fitsPrecision(total, type.precision)) return total;
        if (mode === 'ansi') throw overflow('Decimal', 'try_sum');
        return null;
      },
    };
  }
  const fit = integerFit(type, mode, 'try_sum');
  return { ...exactSum(type), result: (total: long.Long | null) => (total === null ? null : fit(total)) };
}

const SUM: Declaration = {
  help: 'The sum of the values.',
  signature: 'col',
  takes: summable,
  rewrite: inSeconds,
  returns: ([{ type }]) =>
    type.kind === 'decimal'
      ? decimalOf(type.precision + 10, type.scale)
      : isIntegral(type)
        ? LONG
        : isInterval(type)
          ? type
          : DOUBLE,
  fold: sum,
};

function average({ type, args: [{ type: input }] }: AggregateCall, isSafe = false): Fold<unknown> {
  const isExact = type.kind !== 'double';
  const extraScale = type.kind === 'decimal' && input.kind === 'decimal' ? type.scale - input.scale : 0;
  const addTo = isExact ? long.add : (total: long.Long, value: long.Long) => Number(total) + Number(value);
  return folding<[total: long.Long, count: number]>({
    zero: () => [0, 0],
    add(state, value: long.Long) {
      state[0] = addTo(state[0], value);
      state[1]++;
      return state;
    },
    merge: (a, b) => [addTo(a[0], b[0]), a[1] + b[1]],
    result([total, count]) {
      if (count === 0 || !isExact) return count === 0 ? null : Number(total) / count;
      if (isInterval(type) && integerFit(type, isSafe ? 'try' : 'ansi')(total) === null) return null;
      return divideRounded(rescale(total, 0, extraScale), count);
    },
    tally: {
      next: (total, value) => added(total, isExact ? value : `Number(${value})`),
      isExact,
      partsOf: (state) => [`${state}[0]`, `${state}[1]`],
      state: (total, count) => [total, count],
      isPair: true,
    },
    stateType: structOf([field('sum', isExact ? input : DOUBLE), field('count', LONG)]),
  });
}

const AVG: Declaration = {
  help: 'The mean of the values.',
  signature: 'col',
  takes: summable,
  rewrite: inSeconds,
  returns: ([{ type }]) =>
    type.kind === 'decimal'
      ? decimalOf(type.precision + 4, type.scale + 4)
      : isInterval(type)
        ? widestInterval(type)
        : DOUBLE,
  fold: average,
};

// NaN is the largest number.
const LARGEST: Tally<Value> = {
  start: -Infinity,
  next: (best, value) => `(${value} > ${best} || ${value} !== ${value} ? ${value} : ${best})`,
  state: totalOrNull,
};
const SMALLEST: Tally<Value> = {
  start: NaN,
  next: (best, value) => `(${value} < ${best} || ${best} !== ${best} ? ${value} : ${best})`,
  state: totalOrNull,
};

function extreme(help: string, sign: number): Declaration {
  return {
    help,
    signature: 'col',
    takes: ['orderable'],
    fold({ type }) {
      const [compare, numeric] = [comparatorOf(type), numericOf(type)];
      const fold = reducing<Value>(type, (a, b) => (sign * compare(b, a) > 0 ? b : a));
      return { ...fold, tally: numeric && { ...(sign > 0 ? LARGEST : SMALLEST), isExact: numeric === 'long' } };
    },
  };
}

function extremeBy(help: string, sign: number): Declaration {
  type Best = [value: Value, key: Value];
  return {
    help,
    signature: 'col, ord',
    takes: ['any', 'orderable'],
    acceptsNull: true,
    fold({ args }) {
      const compare = comparatorOf(args[1].type);
      const merge = (a: Best, b: Best): Best =>
        b[1] === null || (a[1] !== null && sign * compare(a[1], b[1]) > 0) ? a : b;
      return folding<Best>({
        zero: () => [null, null],
        add: (best, ...row: never[]) => merge(best, row as unknown as Best),
        merge,
        result: ([value]) => value,
      });
    },
  };
}

/** The state holds the chosen value, or nothing before there is one. */
function positional(help: string, aliases: string, keepsFirst: boolean): Declaration {
  return {
    help,
    aliases,
    signature: 'col, ignorenulls: value = false',
    takes: ['any', BOOLEAN],
    acceptsNull: true,
    text: ([value], name) => `${name}(${value})`,
    fold({ args, type }) {
      const ignoresNull = constant<boolean>(args[1]);
      return folding<Value[]>({
        zero: () => [],
        add: (state, value: Value) =>
          (keepsFirst && state.length > 0) || (ignoresNull && value === null) ? state : [value],
        merge: (state, other) => (other.length === 0 || (keepsFirst && state.length > 0) ? state : other),
        result: (state) => state[0] ?? null,
        stateType: arrayOf(type),
      });
    },
  };
}

/** A fold that keeps every value, and computes its result from all of them. */
export function gathering<Item>(type: DataType, result: (values: Item[]) => Value): Fold<unknown> {
  return folding<Item[]>({
    zero: () => [],
    add: (values, value: Item) => (values.push(value), values),
    merge(values, more) {
      for (let at = 0; at < more.length; at++) values.push(more[at]);
      return values;
    },
    result,
    stateType: arrayOf(type),
  });
}

/** Keeps each distinct value, in the order they first came. The state is a list while it is short, and then a Set. */
function gatheringDistinct(type: DataType): Fold<unknown> {
  if (!isPrimitive(type)) {
    const keyOf = keyMakerOf(type);
    return folding<Map<unknown, Value>>({
      zero: () => new Map(),
      add: (seen, value) => seen.set(keyOf(value), value),
      merge: (seen, more) => (more.forEach((value, key) => seen.set(key, value)), seen),
      result: (seen) => [...seen.values()],
    });
  }
  type Seen = Value[] | Set<Value>;
  const add = (seen: Seen, value: Value): Seen => {
    if (!Array.isArray(seen)) return seen.add(value);
    return seen.includes(value) || seen.push(value) < FEW_VALUES ? seen : new Set(seen);
  };
  const listOf = (seen: Seen): Value[] => (Array.isArray(seen) ? seen : [...seen]);
  return folding<Seen>({
    zero: () => [],
    add,
    shipped: listOf,
    merge: (seen, more) => listOf(more).reduce(add, seen),
    result: (seen) => [...seen],
    stateType: arrayOf(type),
  });
}

export function onlyValue(values: Value[]): Value {
  if (values.length <= 1) return values[0] ?? null;
  throw runtimeError(
    'SCALAR_SUBQUERY_TOO_MANY_ROWS',
    'More than one row returned by a subquery used as an expression.',
  );
}

const COLLECT = { signature: 'col', returns: ([{ type }]: Expr[]) => arrayOf(type, false), nullable: false };

export const AGGREGATES = family({
  count: {
    help: 'The number of rows in which the values are not NULL.',
    signature: 'col, ...cols',
    returns: LONG,
    nullable: false,
    fold: () =>
      folding<number>({
        zero: () => 0,
        add: (count) => count + 1,
        merge: plus,
        tally: { partsOf: (count) => ['0', count], state: (_, count) => count },
        stateType: LONG,
      }),
  },
  count_distinct: {
    help: 'The number of distinct values.',
    signature: 'col, ...cols',
    aliases: 'countDistinct',
    text: (args) => `count(DISTINCT ${args.join(', ')})`,
    rewrite: (args) => ({ ...call('count', ...args), distinct: true }),
  },
  count_if: {
    help: 'The number of rows in which a condition holds.',
    signature: 'col',
    takes: [BOOLEAN],
    rewrite: ([condition]) => call('count', call('if', call('not', condition), literal(null, VOID), condition)),
  },
  sum: SUM,
  try_sum: { ...SUM, help: 'The sum of the values, or NULL on overflow.', fold: (aggregate) => sum(aggregate, true) },
  sum_distinct: {
    help: 'The sum of the distinct values.',
    signature: 'col',
    aliases: 'sumDistinct',
    text: ([value]) => `sum(DISTINCT ${value})`,
    rewrite: (args) => ({ ...call('sum', ...args), distinct: true }),
  },
  avg: { ...AVG, aliases: 'mean' },
  try_avg: {
    ...AVG,
    help: 'The mean of the values, or NULL on overflow.',
    fold: (aggregate) => average(aggregate, true),
  },
  min: extreme('The smallest value.', -1),
  max: extreme('The largest value.', 1),
  min_by: extremeBy('The value in the row where another is smallest.', -1),
  max_by: extremeBy('The value in the row where another is largest.', 1),
  first: positional('The first value, which after a shuffle may be any.', 'first_value any_value', true),
  last: positional('The last value, which after a shuffle may be any.', 'last_value', false),
  bool_and: {
    help: 'Whether all the values are true.',
    signature: 'col',
    aliases: 'every',
    takes: [BOOLEAN],
    rewrite: (args) => call('min', ...args),
  },
  bool_or: {
    help: 'Whether any value is true.',
    signature: 'col',
    aliases: 'some',
    sqlAliases: 'any',
    takes: [BOOLEAN],
    rewrite: (args) => call('max', ...args),
  },
  collect_list: {
    ...COLLECT,
    help: 'The values, as an array.',
    fold: ({ args }) => gathering(args[0].type, (values) => [...values]),
  },
  collect_set: {
    ...COLLECT,
    help: 'The distinct values, as an array.',
    fold: ({ args }) => gatheringDistinct(args[0].type),
  },
  first_rows: {
    help: 'The values of up to two rows, which is enough to tell whether a scalar subquery has one.',
    signature: 'col',
    sqlOnly: true,
    acceptsNull: true,
    fold: ({ type }) =>
      folding<Value[]>({
        zero: () => [],
        add: (values, value: Value) => (values.length < 2 ? [...values, value] : values),
        merge: (values, more) => [...values, ...more].slice(0, 2),
        stateType: type,
      }),
  },
  only_value: {
    help: "A scalar subquery's value, from its rows.",
    signature: 'rows',
    sqlOnly: true,
    takes: ['array'],
    returns: ([rows]) => elementOf(rows),
    nullable: true,
    run: onlyValue,
  },
  // The analyzer replaces these two, from the grouping set that each row belongs to.
  grouping: {
    help: 'In a rollup or cube, 1 where the column is totalled over, and otherwise 0.',
    signature: 'col',
    returns: { kind: 'byte' },
    nullable: false,
    volatile: true,
  },
  grouping_id: {
    help: 'In a rollup or cube, a bit for each column that is totalled over.',
    signature: '...cols',
    returns: LONG,
    nullable: false,
    volatile: true,
  },
});
