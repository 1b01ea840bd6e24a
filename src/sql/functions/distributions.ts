// Aggregates over how often each value occurs: percentiles, the mode and the number of distinct values.
import { illegalArgument } from '../errors.ts';
import { literal, type AggregateCall, type Expr } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import {
  arrayOf,
  BOOLEAN,
  DOUBLE,
  INT,
  isDatetime,
  isIntegral,
  isInterval,
  LONG,
  STRING,
  widestInterval,
  type DataType,
} from '../types/data-type.ts';
import { comparatorOf, keyMakerOf } from '../values/compare.ts';
import { HASH_SEED, hasherOf } from '../values/hash.ts';
import { toLong } from '../values/long.ts';
import { rankingOf, type Ranked } from '../values/ranks.ts';
import type { Value } from '../values/value.ts';
import { Word } from '../values/word.ts';
import { xxhasherOf } from '../values/xxhash64.ts';
import { gathering } from './aggregates.ts';
import { constant, family, folding, mismatch, type Accepted, type Fold } from './declaration.ts';

type Tally = [value: Value, count: number];

/** Counts each distinct value. `result` is given the tallies in order, and at least one. */
export function tallying(type: DataType, result: (tallies: Tally[]) => Value, isWeighted = false): Fold<unknown> {
  const [keyOf, compare] = [keyMakerOf(type), comparatorOf(type)];
  const count = (tallies: Map<unknown, Tally>, value: Value, times: number): Map<unknown, Tally> => {
    if (times < 0)
      throw illegalArgument(
        'NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION',
        `A frequency must not be negative, but one is ${times}.`,
      );
    const tally = tallies.get(keyOf(value));
    if (tally) tally[1] += times;
    else if (times > 0) tallies.set(keyOf(value), [value, times]);
    return tallies;
  };
  return folding<Map<unknown, Tally>>({
    zero: () => new Map(),
    add: (tallies, value: Value, _percentage: Value, frequency: number) =>
      count(tallies, value, isWeighted ? frequency : 1),
    merge: (tallies, more) => [...more.values()].reduce((sofar, tally) => count(sofar, ...tally), tallies),
    result: (tallies) =>
      tallies.size === 0 ? null : result([...tallies.values()].toSorted(([a], [b]) => compare(a, b))),
  });
}

/** Of values that tie, the first. */
export const commonest = (tallies: Tally[]): Value =>
  tallies.reduce((best, tally) => (tally[1] > best[1] ? tally : best))[0];

/** The order of Spark's hash table, but for collisions, where the values are strings or small integers. */
function inTableOrder(tallies: Tally[], type: DataType): Tally[] {
  if (type.kind !== 'string' && !isIntegral(type)) return tallies;
  const slots = 2 ** Math.max(6, Math.ceil(Math.log2(tallies.length / 0.7)));
  const [ofText, ofCode] = [hasherOf(STRING), hasherOf(INT)];
  const slotOf = ([value]: Tally): number =>
    ofCode(typeof value === 'string' ? ofText(value, HASH_SEED) : Number(value) | 0, 0) & (slots - 1);
  return tallies.toSorted((a, b) => slotOf(a) - slotOf(b));
}

const totalOf = (tallies: Tally[]): number => tallies.reduce((sum, [, count]) => sum + count, 0);

function interpolated(ranked: Ranked, total: number, share: number): number {
  const position = (total - 1) * share;
  const [below, above] = [Math.floor(position), Math.ceil(position)];
  const [low, high] = [Number(ranked(below)), Number(ranked(above))];
  return low === high ? low : (above - position) * low + (position - below) * high;
}

const nearestRank = (ranked: Ranked, total: number, share: number): Value =>
  ranked(Math.max(0, Math.ceil(total * share) - 1));

/** With `mayWeigh`, the third argument says how often each value counts. */
function percentiles(pick: typeof nearestRank, mayWeigh = false): (aggregate: AggregateCall) => Fold<unknown> {
  return ({ args: [{ type }, percentage, frequency] }) => {
    const shares = constant<number | number[]>(percentage);
    const whole = (value: Value): Value => (isInterval(type) ? toLong(BigInt(Math.trunc(Number(value)))) : value);
    const result = (ranked: Ranked, total: number): Value =>
      Array.isArray(shares)
        ? shares.map((share) => whole(pick(ranked, total, share)))
        : whole(pick(ranked, total, shares));
    const ofTallies = (tallies: Tally[]): Value =>
      result((rank) => {
        let passed = 0;
        return tallies.find(([, count]) => (passed += count) > rank)?.[0];
      }, totalOf(tallies));
    if (mayWeigh && !(frequency.kind === 'literal' && frequency.value === 1)) return tallying(type, ofTallies, true);
    return gathering(type, (values) => {
      return values.length === 0 ? null : result(rankingOf(values), values.length);
    });
  };
}

export const interpolable = ({ type }: Expr): DataType => (isInterval(type) ? widestInterval(type) : DOUBLE);

const sharesType = ({ type }: Expr): Accepted => (type.kind === 'array' ? arrayOf(DOUBLE) : DOUBLE);

function percentileType([{ type }, shares]: Expr[]): DataType {
  if (![constant<number>(shares)].flat().every((share) => share !== null && share >= 0 && share <= 1)) {
    throw mismatch('VALUE_OUT_OF_RANGE', 'The percentage must be between 0.0 and 1.0.');
  }
  return shares.type.kind === 'array' ? arrayOf(type, false) : type;
}

/** HyperLogLog: the first bits of a hash choose a register, which keeps the longest run of zeros seen after them. */
function hyperLogLog({ args: [{ type }, deviation] }: AggregateCall): Fold<unknown> {
  const bits = Math.ceil(2 * Math.log2(1.106 / (deviation ? constant<number>(deviation) : 0.05)));
  if (!(bits >= 4 && bits <= 24))
    throw illegalArgument(
      'INVALID_PARAMETER_VALUE',
      'The relative standard deviation must be between 0.0003 and 0.39.',
    );
  const [size, hash] = [2 ** bits, new Word()];
  const feed = xxhasherOf(type);
  const alpha = [0.673, 0.697, 0.709][bits - 4] ?? 0.7213 / (1 + 1.079 / size);
  return folding<Uint8Array>({
    zero: () => new Uint8Array(size),
    add(registers, value: Value) {
      feed(value, hash.set(0, HASH_SEED));
      const at = hash.high >>> (32 - bits);
      const run = hash.high << bits === 0 ? 32 - bits + Math.clz32(hash.low) : Math.clz32(hash.high << bits);
      registers[at] = Math.max(registers[at], run + 1);
      return registers;
    },
    merge: (registers, more) => registers.map((run, at) => Math.max(run, more[at])),
    result(registers) {
      const empty = registers.filter((run) => run === 0).length;
      const estimate = (alpha * size * size) / registers.reduce((sum, run) => sum + 2 ** -run, 0);
      // While registers are still empty, how many is the better guide.
      return Math.round(empty > 0 && estimate <= 2.5 * size ? size * Math.log(size / empty) : estimate);
    },
  });
}

export const DISTRIBUTIONS = family({
  percentile: {
    help: 'The exact percentile, from 0 to 1, or an array of them, interpolating between values.',
    signature: 'col, percentage, frequency = 1',
    takes: ([value, shares]) => [interpolable(value), sharesType(shares), LONG],
    returns: percentileType,
    fold: percentiles(interpolated, true),
  },
  median: {
    help: 'The middle value, or the mean of the middle two.',
    signature: 'col',
    hasOwnOrder: true,
    rewrite: ([value]) => call('percentile', value, literal(0.5, DOUBLE)),
  },
  percentile_approx: {
    help: 'The smallest value that at least a share of the values do not exceed. Here it is exact at any accuracy.',
    signature: 'col, percentage, accuracy = 10000',
    aliases: 'approx_percentile',
    takes: ([{ type }, shares]) => [isDatetime(type) || isInterval(type) ? type : 'numeric', sharesType(shares), LONG],
    returns: percentileType,
    fold: percentiles(nearestRank),
  },
  mode: {
    help: 'The commonest value. Of several it is any or, if deterministic, the smallest.',
    signature: 'col, deterministic: value = false',
    takes: ['orderable', BOOLEAN],
    text: ([value, isDeterministic]) =>
      isDeterministic === 'true' ? `mode() WITHIN GROUP (ORDER BY ${value} DESC)` : `mode(${value})`,
    fold: ({ type, args }) =>
      tallying(type, (tallies) => commonest(constant(args[1]) ? tallies : inTableOrder(tallies, type))),
  },
  frequent_items: {
    help: 'The values that make up at least a share of all.',
    signature: 'col, support',
    sqlOnly: true,
    returns: ([{ type }]) => arrayOf(type),
    fold: ({ args }) =>
      tallying(args[0].type, (tallies) => {
        const least = constant<number>(args[1]) * totalOf(tallies);
        return tallies.filter(([, count]) => count >= least).map(([value]) => value);
      }),
  },
  approx_count_distinct: {
    help: 'An estimate of the number of distinct values, in fixed memory.',
    signature: 'col, rsd?: value',
    aliases: 'approxCountDistinct',
    takes: ['any', DOUBLE],
    returns: LONG,
    nullable: false,
    text: ([value]) => `approx_count_distinct(${value})`,
    fold: hyperLogLog,
  },
});
