import type { Plan } from '../plan/plan.ts';
import { compareInBranches, reorderConstants, unwrapCasts } from './arithmetic.ts';
import { extractBatchUdfs } from './batch-udfs.ts';
import { simplifyExpressions, simplifyLikes } from './booleans.ts';
import { orderCachedColumns, removeReorderings } from './column-order.ts';
import { foldConstants, propagateConstants, readClock } from './constants.ts';
import { inferFilters } from './constraints.ts';
import { separateDistinctAggregates } from './distinct-aggregates.ts';
import { propagateEmpty, pruneFilters } from './empty.ts';
import { takeFields } from './fields.ts';
import { inferGeneratorFilters } from './generators.ts';
import { pullOutGroupingKeys } from './grouping-keys.ts';
import { reorderJoins } from './join-order.ts';
import { moveHintsToJoins, narrowOuterJoins, pushExtraPredicates } from './joins.ts';
import { pushDownLimits } from './limits.ts';
import { nameAggregates, nameWindows } from './naming.ts';
import { collapseProjects, pruneColumns } from './pruning.ts';
import { pushDownPredicates } from './pushdown.ts';
import { limitBeforeWindows } from './rank-limits.ts';
import type { Rule } from './rule.ts';
import { collapseRepartitions, combineUnions, removeAliases, removeSorts } from './structure.ts';
import { joinLists, rewriteSubqueries } from './subqueries.ts';
import { collapseWindows, transposeWindows } from './windows.ts';

const FIRST = [removeAliases, readClock, rewriteSubqueries, moveHintsToJoins];
const REPEATED = [
  nameWindows,
  combineUnions,
  propagateConstants,
  foldConstants,
  simplifyExpressions,
  simplifyLikes,
  takeFields,
  unwrapCasts,
  reorderConstants,
  compareInBranches,
  pruneFilters,
  propagateEmpty,
  reorderJoins,
  narrowOuterJoins,
  pushDownPredicates,
  collapseRepartitions,
  collapseProjects,
  collapseWindows,
  transposeWindows,
  removeSorts,
  pushDownLimits,
];
/** Each of these runs once, since it would add its filters again once they had moved. */
const INFERRING = [inferGeneratorFilters, inferFilters, pushExtraPredicates];
const TIDYING = [pruneColumns, collapseProjects];
const LAST = [
  separateDistinctAggregates,
  pullOutGroupingKeys,
  ...TIDYING,
  nameAggregates,
  limitBeforeWindows,
  orderCachedColumns,
  removeReorderings,
];
/** A plan cannot run without these. */
const REQUIRED = [...FIRST, separateDistinctAggregates, extractBatchUdfs];
const MOST_ROUNDS = 100;

/** The names that `spark.sql.optimizer.excludedRules` can list. */
export const OPTIONAL_RULES = [...new Set([...REPEATED, ...INFERRING, ...LAST])]
  .filter((rule) => !REQUIRED.includes(rule))
  .map(({ name }) => name);

type Listener = (rule: Rule, plan: Plan) => void;

class Optimizer {
  constructor(
    private readonly skipped: Set<string>,
    private readonly onChange?: Listener,
  ) {}

  optimize(analyzed: Plan): Plan {
    return this.thenIfChanged(this.run(this.improved(analyzed), LAST), extractBatchUdfs, (plan) =>
      this.run(plan, TIDYING),
    );
  }

  private improved(analyzed: Plan): Plan {
    const lists = joinLists((inner) => new Optimizer(this.skipped).improved(inner));
    const start = this.settled(this.run(analyzed, FIRST));
    return [...INFERRING, lists].reduce((plan, rule) => this.thenIfChanged(plan, rule, this.settled), start);
  }

  private run(start: Plan, rules: Rule[]): Plan {
    return rules.reduce((plan, rule) => {
      const result = this.skipped.has(rule.name) && !REQUIRED.includes(rule) ? plan : rule.apply(plan);
      if (result !== plan) this.onChange?.(rule, result);
      return result;
    }, start);
  }

  private readonly settled = (start: Plan): Plan => {
    let plan = start;
    for (let round = 0, before; round < MOST_ROUNDS && plan !== before; round++)
      plan = this.run((before = plan), REPEATED);
    return plan;
  };

  private thenIfChanged(plan: Plan, rule: Rule, next: (changed: Plan) => Plan): Plan {
    const changed = this.run(plan, [rule]);
    return changed === plan ? plan : next(changed);
  }
}

/** `excluded` may give each rule's name with Spark's package before it. `onChange` hears of each rule that acts. */
export function optimize(analyzed: Plan, excluded: string, onChange?: Listener): Plan {
  const skipped = new Set(excluded.split(',').map((name) => name.trim().replace(/.*\./, '')));
  return new Optimizer(skipped, onChange).optimize(analyzed);
}
