// The calls that read otherwise in a plan than in a column's name. Spark prints the fields of its own expression there.
import type { StructType } from '../types/data-type.ts';
import { isCall } from './build.ts';
import type { AggregateCall, Expr, FunctionCall } from './expression.ts';

type Call = FunctionCall | AggregateCall;

type CallText = (args: string[], call: Call) => string;

/** Spark looks a value up in a set where the list is longer. */
const LONGEST_IN = 10;

const zone = ({ timeZone }: Call): string => `Some(${timeZone})`;
const failsOnError = ({ ansi }: Call): string => `${ansi}`;

const called =
  (name: string, ...more: (string | ((call: Call) => string))[]): CallText =>
  (args, call) =>
    `${name}(${[...args, ...more.map((field) => (typeof field === 'string' ? field : field(call)))].join(', ')})`;

/** For functions that keep their names, which are separated by spaces. */
const each = (names: string, textFor: (name: string) => CallText): Record<string, CallText> =>
  Object.fromEntries(names.split(' ').map((name) => [name, textFor(name)]));

const withDefault =
  (name: string, required = 1): CallText =>
  (args, call) =>
    called(name)(args.length > required ? args : [...args, 'false'], call);

/** The argument after the required ones is a Scala `Option`. */
const withOption =
  (name: string, required: number): CallText =>
  (args, call) =>
    called(name, args.length > required ? `Some(${args[required]})` : 'None')(args.slice(0, required), call);

const ofBytes =
  (name: string): CallText =>
  (args, call) =>
    called(name)(call.args[0].type.kind === 'string' ? args.with(0, `cast(${args[0]} as binary)`) : args, call);

const parsing =
  (type: 'date' | 'timestamp', isSafe = false): CallText =>
  ([value, pattern], call) => {
    if (!pattern) return call.args[0].type.kind === type ? value : `cast(${value} as ${type})`;
    const time = `gettimestamp(${value}, ${pattern}, TimestampType, try_to_${type}, ${zone(call)}, ${call.ansi && !isSafe})`;
    return type === 'date' ? `cast(${time} as date)` : time;
  };

/** `unix_timestamp` of a text is rewritten to have a `to_timestamp` inside, and so has a label. In Spark it parses. */
export const givenArguments = ({ name, label, args }: Call): Expr[] =>
  name === 'unix_timestamp' && label && args[0] && isCall(args[0], 'to_timestamp') ? args[0].args : args;

export const PLAN_CALLS: Record<string, CallText | undefined> = {
  not: ([condition]) => `NOT ${condition}`,
  negative: ([value]) => `-${value}`,
  isnull: called('isnull'),
  isnotnull: called('isnotnull'),
  in: ([value, ...list]) => `${value} IN (${list})`,
  in_set([value, list]) {
    const items = list.slice(1, -1).split(',');
    return items.length > LONGEST_IN ? `${value} INSET ${items.sort().join(', ')}` : `${value} IN (${items})`;
  },
  normalizenanandzero: ([key]) => `knownfloatingpointnormalized(normalizenanandzero(${key}))`,
  explode_outer: called('explode'),
  posexplode_outer: called('posexplode'),
  to_date: parsing('date'),
  to_timestamp: parsing('timestamp'),
  try_to_timestamp: parsing('timestamp', true),
  ...each('hour minute second date_format date_trunc from_unixtime months_between timestampdiff', (name) =>
    called(name, zone),
  ),
  ...each('unix_timestamp to_unix_timestamp', (name) => called(name, zone, failsOnError)),
  ...each('rank dense_rank percent_rank', called),
  ...each('next_day make_date', (name) => called(name, failsOnError)),
  time_between: ([end, start]) => `(${end} - ${start})`,
  ...each('trim ltrim rtrim', (name) => withOption(name, 1)),
  ...each('levenshtein array_join', (name) => withOption(name, 2)),
  ...each('md5 sha1 sha2', ofBytes),
  ...each('hash xxhash64', (name) => called(name, '42')),
  left: ([text, count]) => `substring(${text}, 1, ${count})`,
  split_part: ([text, separator, place]) =>
    `element_at(stringsplitsql(${text}, ${separator}), ${place}, Some(), false)`,
  regexp_like: called('RLIKE'),
  try_divide: ([dividend, divisor]) => `(${dividend} / ${divisor})`,
  struct: (values, { type }) =>
    `struct(${(type as StructType).fields.map(({ name }, at) => `${name}, ${values[at]}`).join(', ')})`,
  element_at: called('element_at', 'None', failsOnError),
  try_element_at: called('element_at', 'None', 'false'),
  array_size: called('size', 'false'),
  cardinality: called('cardinality', 'false'),
  if: ([test, yes, no]) => `if (${test}) ${yes} else ${no}`,
  get: ([items, place]) => `${items}[${place}]`,
  size: called('size', 'false'),
  startswith: called('StartsWith'),
  endswith: called('EndsWith'),
  contains: called('Contains'),
  lag: ([value, offset = '1', otherwise = 'null']) => `lag(${value}, ${-Number(offset)}, ${otherwise})`,
  lead: ([value, offset = '1', otherwise = 'null']) => `lead(${value}, ${offset}, ${otherwise})`,
  first: withDefault('first'),
  last: withDefault('last'),
  any_value: withDefault('first'),
  nth_value: withDefault('nth_value', 2),
  // The zeros are where Spark keeps the aggregate's state in its buffers.
  pivotfirst: ([title, value, titles]) =>
    `pivotfirst(${title}, ${value}, ${titles.slice(1, -1).replaceAll(',', ', ')}, 0, 0)`,
  ...each('collect_list collect_set percentile_approx approx_percentile', (name) => called(name, '0', '0')),
  percentile: called('percentile', '0', '0', 'false'),
  mode: ([value]) => `mode(${value}, 0, 0, None)`,
  approx_count_distinct: ([value, error = '0.05']) => `approx_count_distinct(${value}, ${error}, 0, 0)`,
};
