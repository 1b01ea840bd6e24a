import type { Plan } from '../plan/plan.ts';
import { extractBatchUdfs } from './batch-udfs.ts';
import { simplifyExpressions, simplifyLikes } from './booleans.ts';
import { foldConstants, readClock } from './constants.ts';
import { inferFilters } from './constraints.ts';
import { separateDistinctAggregates } from './distinct-aggregates.ts';
import { propagateEmpty, pruneFilters } from './empty.ts';
import { inferGeneratorFilters } from './generators.ts';
import { pullOutGroupingKeys } from './grouping-keys.ts';
import { reorderJoins } from './join-order.ts';
import { moveHintsToJoins, narrowOuterJoins, pushExtraPredicates } from './joins.ts';
import { nameAggregates, nameWindows } from './naming.ts';
import { collapseProjects, pruneColumns } from './pruning.ts';
import { pushDownPredicates } from './pushdown.ts';
import type { Rule } from './rule.ts';
import { collapseRepartitions, combineUnions, pushDownLimits, removeAliases, removeSorts } from './structure.ts';
import { rewriteSubqueries } from './subqueries.ts';

const FIRST = [removeAliases, readClock, rewriteSubqueries, moveHintsToJoins];
const REPEATED = [
  nameWindows,
  combineUnions,
  foldConstants,
  simplifyExpressions,
  simplifyLikes,
  pruneFilters,
  propagateEmpty,
  reorderJoins,
  narrowOuterJoins,
  pushDownPredicates,
  collapseRepartitions,
  collapseProjects,
  removeSorts,
  pushDownLimits,
];
/** Each of these runs once, since it would add its filters again once they had moved. */
const INFERRING = [inferGeneratorFilters, inferFilters, pushExtraPredicates];
const TIDYING = [pruneColumns, collapseProjects];
const LAST = [separateDistinctAggregates, pullOutGroupingKeys, ...TIDYING, nameAggregates];
/** A plan cannot run without these. */
const REQUIRED = [...FIRST, separateDistinctAggregates, extractBatchUdfs];
const MOST_ROUNDS = 100;

/** The names that `spark.sql.optimizer.excludedRules` can list. */
export const OPTIONAL_RULES = [...new Set([...REPEATED, ...INFERRING, ...LAST])]
  .filter((rule) => !REQUIRED.includes(rule))
  .map(({ name }) => name);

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

  const settled = (start: Plan): Plan => {
    let plan = start;
    for (let round = 0, before; round < MOST_ROUNDS && plan !== before; round++) plan = run((before = plan), REPEATED);
    return plan;
  };
  const thenIfChanged = (plan: Plan, rule: Rule, next: (changed: Plan) => Plan): Plan => {
    const changed = run(plan, [rule]);
    return changed === plan ? plan : next(changed);
  };

  const inferred = INFERRING.reduce((plan, rule) => thenIfChanged(plan, rule, settled), settled(run(analyzed, FIRST)));
  return thenIfChanged(run(inferred, LAST), extractBatchUdfs, (plan) => run(plan, TIDYING));
}
