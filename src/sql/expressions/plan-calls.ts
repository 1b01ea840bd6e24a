// The calls that read otherwise in a plan than in a column's name.

type CallText = (args: string[]) => string;

/** Spark looks a value up in a set where the list is longer. */
const LONGEST_IN = 10;

const called =
  (name: string, ...more: string[]): CallText =>
  (args) =>
    `${name}(${[...args, ...more].join(', ')})`;

const withDefault =
  (name: string): CallText =>
  ([value, skipsNulls = 'false']) =>
    `${name}(${value}, ${skipsNulls})`;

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
  to_date: ([value, pattern]) => (pattern ? `to_date(${value}, ${pattern})` : `cast(${value} as date)`),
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
  // The zeros are where Spark keeps the aggregate's state in its buffers.
  pivotfirst: ([title, value, titles]) =>
    `pivotfirst(${title}, ${value}, ${titles.slice(1, -1).replaceAll(',', ', ')}, 0, 0)`,
  collect_list: called('collect_list', '0', '0'),
  collect_set: called('collect_set', '0', '0'),
  percentile_approx: called('percentile_approx', '0', '0'),
  approx_count_distinct: ([value, error = '0.05']) => `approx_count_distinct(${value}, ${error}, 0, 0)`,
};
