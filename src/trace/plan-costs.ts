// What each operator of a query's physical plan gave, and how long its tasks spent in it.
import type { TracedApplication } from './model/application.ts';
import { happened, type Moment } from './model/moment.ts';
import type { Rdd, Visit } from './model/program.ts';
import { groupBy, sumOf } from './tallies.ts';

export interface OperatorCost {
  /** Its RDDs. The last gives its rows. */
  rdds: Rdd[];
  /** Null until a task has computed it. */
  rows: number | null;
  /** Over all tasks, without the time of the operators that it reads. */
  ms: number | null;
}

const visitsOf = ({ visits }: Rdd, now: Moment): Visit[] =>
  [...visits.values()].flat().filter((visit) => happened(visit, now));

/** Each partition counts once, with the most rows that a task took from it. */
export function rowsOf({ visits }: Rdd, now: Moment): number {
  return sumOf(visits.values(), (own) => Math.max(0, ...own.map((visit) => (visit.at <= now && visit.count) || 0)));
}

export function ownTime({ rdds }: TracedApplication, rdd: Rdd, now: Moment): number {
  const visits = visitsOf(rdd, now).filter(({ source }) => source === 'computed');
  const tasks = new Set(visits.map(({ task }) => task));
  const inputs = rdd.parents
    .flatMap(({ rdd: id, shuffle }) => (shuffle === null ? (rdds.get(id) ?? []) : []))
    .flatMap((parent) => visitsOf(parent, now))
    .filter(({ task }) => tasks.has(task));
  return Math.max(0, sumOf(visits, ({ ms = 0 }) => ms) - sumOf(inputs, ({ ms = 0 }) => ms));
}

/** By operator id. */
export function operatorCosts(application: TracedApplication, query: number, now: Moment): Map<number, OperatorCost> {
  const own = [...application.rdds.values()].filter((rdd) => rdd.query === query && rdd.at <= now);
  return new Map(
    Array.from(
      groupBy(own, ({ operator = -1 }) => operator),
      ([operator, rdds]) => {
        const last = rdds[rdds.length - 1];
        const visits = visitsOf(last, now);
        const rows = visits.length > 0 ? rowsOf(last, now) : null;
        const isTimed = visits.some(({ ms }) => ms !== undefined);
        return [operator, { rdds, rows, ms: isTimed ? sumOf(rdds, (rdd) => ownTime(application, rdd, now)) : null }];
      },
    ),
  );
}
