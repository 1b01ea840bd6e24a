import type { Plan } from '../plan/plan.ts';
import { extractBatchUdfs } from './batch-udfs.ts';
import { foldConstants, pruneFilters, readClock, simplifyExpressions } from './constants.ts';
import { separateDistinctAggregates } from './distinct-aggregates.ts';
import { collapseProjects, pruneColumns } from './pruning.ts';
import { pushDownPredicates, reorderJoins } from './pushdown.ts';
import type { Rule } from './rule.ts';
import { combineUnions, pushDownLimits, removeAliases, removeSorts } from './structure.ts';
import { rewriteSubqueries } from './subqueries.ts';

/** A plan cannot run without these. */
const REQUIRED = [removeAliases, readClock, rewriteSubqueries, separateDistinctAggregates, extractBatchUdfs];
const REPEATED = [
  combineUnions,
  foldConstants,
  simplifyExpressions,
  pruneFilters,
  pushDownPredicates,
  reorderJoins,
  collapseProjects,
  removeSorts,
  pushDownLimits,
];
const MOST_ROUNDS = 100;

/** The names that `spark.sql.optimizer.excludedRules` can list. */
export const OPTIONAL_RULES = [...REPEATED, pruneColumns].map(({ name }) => name);

/** `excluded` may give each rule's name with Spark's package before it. `onChange` hears of each rule that acts. */
export function optimize(
  analyzed: Plan,
  excluded: string,
  onChange: (rule: Rule, plan: Plan) => void = () => {},
): Plan {
  const skipped = new Set(excluded.split(',').map((name) => name.trim().replace(/.*\./, '')));
  const run = (start: Plan, rules: Rule[]): Plan =>
    rules.reduce((plan, rule) => {
      const result = skipped.has(rule.name) && !REQUIRED.includes(rule) ? plan : rule.apply(plan);
      if (result !== plan) onChange(rule, result);
      return result;
    }, start);

  let plan = run(analyzed, [removeAliases, readClock, rewriteSubqueries]);
  for (let round = 0, before; round < MOST_ROUNDS && plan !== before; round++) plan = run((before = plan), REPEATED);
  return run(plan, [separateDistinctAggregates, pruneColumns, collapseProjects, extractBatchUdfs]);
}
