import { AnalysisException } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import { unaliased, type Expr } from '../expressions/expression.ts';
import { contains } from '../expressions/traverse.ts';
import { declarationOf } from '../functions/registry.ts';
import { namedOf, planNode, type Plan } from '../plan/plan.ts';
import type { QueryOf } from '../plan/query.ts';
import type { Environment } from './environment.ts';
import { groupBy, Groups } from './grouping.ts';
import { Resolver, toNamed } from './resolver.ts';

const outsideAggregates = (expr: Expr, test: (part: Expr) => boolean): boolean =>
  expr.kind !== 'aggregate' && (test(expr) || expr.args.some((arg) => outsideAggregates(arg, test)));

/** What a metric cannot have, as its value must come of one pass over the rows: the condition, the words and the test. */
const FLAWS: [string, string, (metric: Expr) => boolean][] = [
  [
    'WINDOW_EXPRESSIONS_UNSUPPORTED',
    'a window function',
    (metric) => contains(metric, ({ kind }) => kind === 'window'),
  ],
  [
    'AGGREGATE_EXPRESSION_WITH_DISTINCT_UNSUPPORTED',
    'DISTINCT',
    (metric) => contains(metric, (part) => part.kind === 'aggregate' && Boolean(part.distinct)),
  ],
  [
    'AGGREGATE_EXPRESSION_WITH_FILTER_UNSUPPORTED',
    'FILTER',
    (metric) => contains(metric, (part) => part.kind === 'aggregate' && Boolean(part.filtered)),
  ],
  [
    'NON_AGGREGATE_FUNC_ARG_IS_ATTRIBUTE',
    'a column outside an aggregate function',
    (metric) => outsideAggregates(metric, ({ kind }) => kind === 'attribute'),
  ],
  [
    'NON_AGGREGATE_FUNC_ARG_IS_NON_DETERMINISTIC',
    'a random value outside an aggregate function',
    (metric) => outsideAggregates(metric, (part) => part.kind === 'function' && Boolean(declarationOf(part).volatile)),
  ],
];

function checkMetric(metric: Expr): void {
  const [condition, flaw] = FLAWS.find(([, , test]) => test(metric)) ?? [];
  if (!flaw) return;
  const message = `An observed metric cannot have ${flaw}, as "${textOf(unaliased(metric))}" does.`;
  throw new AnalysisException(`INVALID_OBSERVED_METRICS.${condition}`, message);
}

export function analyzeObserve({ observer, items }: QueryOf<'observe'>, input: Plan, environment: Environment): Plan {
  const given = Resolver.over(environment, input).all(items).map(toNamed);
  given.forEach(checkMetric);
  const groups = new Groups(groupBy(input, []));
  const metrics = given.map((metric) => groups.rewrite(metric));
  const aggregates = namedOf(groups.plan);
  observer.watch(aggregates, metrics);
  return planNode('observe', [input], { observer, exprs: aggregates.map(unaliased) });
}
