import { advice as words } from '../../messages/en/advice.ts';
import { groupBy } from '../tallies.ts';
import type { Trace } from '../trace.ts';
import { cachesNeverRead, recomputedRdds } from './caching.ts';
import { accumulatorsCountedTwice, driverVariablesChanged, largeClosures, largeCollects } from './driver-traffic.ts';
import type { Advice, AdviceRule } from './finding.ts';
import { badlySizedRdds, skewedShuffles } from './partitioning.ts';
import { costlyOperators } from './queries.ts';
import { combinableGroups, lostPartitioners } from './shuffles.ts';
import { unevenTasks } from './task-sizes.ts';

const MOST_ADVICE = 50;

/** Wrong answers first, then waste. */
const RULES: AdviceRule[] = [
  accumulatorsCountedTwice,
  recomputedRdds,
  combinableGroups,
  lostPartitioners,
  costlyOperators,
  skewedShuffles,
  badlySizedRdds,
  unevenTasks,
  largeCollects,
  largeClosures,
];

/** What a run did that a Spark programmer would change. A line that repeats in a loop is advised once. */
export function adviseOn(trace: Trace): Advice[] {
  // That something never happened is known only from the whole log of a program that reached its end.
  const isWhole = trace.end?.error === null && !trace.retention.dropped;
  const rules = isWhole ? [...RULES, cachesNeverRead] : RULES;
  const found = [
    ...driverVariablesChanged(trace),
    ...rules.flatMap((rule) => trace.applications.flatMap((application) => [...rule(application)])),
  ];
  const places = groupBy(found, ({ kind, line, title }) => `${kind} ${line} ${title}`);
  return [...places.values()].slice(0, MOST_ADVICE).map(([first, ...others]) => {
    if (others.length === 0) return first;
    return { ...first, cost: words.firstOfSeveral(first.cost, others.length + 1) };
  });
}
