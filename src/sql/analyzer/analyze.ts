// The analyzer: from a query to a logical plan, or to the error that Spark would give.
import { isStackOverflow } from '../../engine/program-error.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException, illegalArgument } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import type { Attribute } from '../expressions/expression.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { idsOf } from '../expressions/traverse.ts';
import { filter, outputOf, planNode, type JoinHint, type Plan } from '../plan/plan.ts';
import { query, type Query, type QueryOf } from '../plan/query.ts';
import { renew, transformUp } from '../plan/traverse.ts';
import { analyzeMapBatches } from './map-batches.ts';
import { analyzeJoin, analyzeLateralJoin, analyzeSetOperation } from './combine.ts';
import { distinct } from './distinct.ts';
import { sameName, type Environment, type Namespace } from './environment.ts';
import { hasAggregate } from './grouping.ts';
import { analyzeObserve } from './observe.ts';
import { buildReaching, reachingResolver } from './reach.ts';
import { aliased, analyzeTable, analyzeTableFunction, analyzeValues, analyzeWith, wholeNumber } from './relations.ts';
import { analyzePivot, analyzeUnpivot } from './reshape.ts';
import { Resolver } from './resolver.ts';
import { analyzeSelect, generate, itemAt, refuseGenerators } from './select.ts';
import { extractWindows, hasWindow } from './windows.ts';

const JOIN_HINTS: Record<string, JoinHint> = {
  broadcast: 'broadcast',
  broadcastjoin: 'broadcast',
  mapjoin: 'broadcast',
  merge: 'merge',
  mergejoin: 'merge',
  shuffle_merge: 'merge',
  shuffle_hash: 'shuffle_hash',
  shuffle_replicate_nl: 'shuffle_replicate_nl',
};
const PARTITION_HINTS = {
  coalesce: 'coalesce',
  repartition: 'shuffle',
  rebalance: 'shuffle',
  repartition_by_range: 'range',
} as const;

function analyzeFilter({ condition }: QueryOf<'filter'>, input: Plan, environment: Environment): Plan {
  const resolved = reachingResolver(input, environment).condition(condition);
  refuseGenerators([resolved]);
  return buildReaching(input, [resolved], environment, (child, [expr]) => {
    if (!hasAggregate(expr) && !hasWindow(expr)) return filter(child, expr);
    const message = errors.aggregateInWhere(textOf(expr));
    throw new AnalysisException('INVALID_WHERE_CONDITION', message);
  });
}

/** ORDER BY ALL sorts by every column, unless one is called that. */
function expandAll(orders: Syntax[], columns: Attribute[]): Syntax[] {
  const [only] = orders;
  const isAll = (name: string): boolean => name.toLowerCase() === 'all';
  if (orders.length > 1 || only.kind !== 'order' || only.arg.kind !== 'name' || !isAll(textOf(only.arg))) return orders;
  return columns.some(({ name }) => isAll(name)) ? orders : columns.map((arg) => ({ ...only, arg }));
}

function analyzeSort({ orders, isGlobal, isSql }: QueryOf<'sort'>, input: Plan, environment: Environment): Plan {
  const byPosition = (node: Syntax): Syntax =>
    node.kind === 'order'
      ? { ...node, arg: byPosition(node.arg) }
      : (itemAt(node, outputOf(input), 'ORDER_BY') ?? node);
  const nodes =
    orders === 'all' ? outputOf(input) : isSql ? expandAll(orders, outputOf(input)).map(byPosition) : orders;
  const { keys, directions } = reachingResolver(input, environment).orders(nodes);
  if (isSql && keys.some(hasWindow))
    throw new AnalysisException('UNSUPPORTED_EXPR_FOR_OPERATOR', errors.windowInOrder());
  return buildReaching(input, keys, environment, (child, reached) => {
    const [windowed, exprs] = extractWindows(child, reached);
    const stray = exprs.find(hasAggregate);
    if (stray) throw new AnalysisException('UNSUPPORTED_EXPR_FOR_OPERATOR', errors.sortWithoutGroup(textOf(stray)));
    return planNode('sort', [windowed], { exprs, directions, isGlobal });
  });
}

function analyzeLimit(node: QueryOf<'limit'>, input: Plan, environment: Environment): Plan {
  const limit = node.limit ? wholeNumber(node.limit, 'A limit', environment) : Infinity;
  const offset = node.offset ? wholeNumber(node.offset, 'An offset', environment) : 0;
  if (limit >= 0 && offset >= 0) return planNode('limit', [input], { limit, offset });
  throw new AnalysisException('INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE', errors.negativeLimit());
}

function analyzeRepartition(
  { how, partitions, keys: nodes }: QueryOf<'repartition'>,
  input: Plan,
  environment: Environment,
  isRebalance = false,
): Plan {
  if (partitions !== undefined && !(Number.isInteger(partitions) && partitions > 0)) {
    throw illegalArgument('INVALID_PARTITION_COUNT', `Number of partitions (${partitions}) must be positive.`);
  }
  const { keys, directions } = reachingResolver(input, environment).orders(nodes);
  return buildReaching(input, keys, environment, (child, exprs) =>
    planNode('repartition', [child], { how, partitions, isRebalance, exprs, directions }),
  );
}

/** As in Spark, a hint that is not known is ignored. */
function analyzeHint({ name, args }: QueryOf<'hint'>, input: Plan, environment: Environment): Plan {
  const key = name.toLowerCase();
  if (Object.hasOwn(PARTITION_HINTS, key)) {
    const [first] = args;
    const partitions =
      first?.kind === 'literal' ? wholeNumber(first, 'A number of partitions', environment) : undefined;
    const how = PARTITION_HINTS[key as keyof typeof PARTITION_HINTS];
    const keys = args.slice(partitions === undefined ? 0 : 1);
    return analyzeRepartition(
      query('repartition', { how, partitions, keys }) as QueryOf<'repartition'>,
      input,
      environment,
      key === 'rebalance',
    );
  }
  if (!Object.hasOwn(JOIN_HINTS, key)) return input;
  const hinted = (plan: Plan): Plan => planNode('hint', [plan], { hint: JOIN_HINTS[key] });
  const isNamed = (plan: Plan): boolean =>
    plan.kind === 'alias' && args.some((arg) => sameName(textOf(arg), plan.name, environment));
  return args.length === 0 ? hinted(input) : transformUp(input, (plan) => (isNamed(plan) ? hinted(plan) : undefined));
}

function analyzeNode(node: Query, environment: Environment): Plan {
  if (node.kind === 'with') return analyzeWith(node, environment);
  if (node.kind === 'join' && node.isLateral) return analyzeLateralJoin(node, environment);
  const inputs = node.inputs.map((each) => analyzeNode(each, environment));
  const [input] = inputs;
  switch (node.kind) {
    case 'analyzed':
      return environment.outer ? renew(node.plan, idsOf(environment.outer)) : node.plan;
    case 'table':
      return analyzeTable(node, environment);
    case 'values':
      return analyzeValues(node, environment);
    case 'tableFunction':
      return analyzeTableFunction(node, environment);
    case 'select':
      return analyzeSelect(node, input, environment);
    case 'filter':
      return analyzeFilter(node, input, environment);
    case 'sort':
      return analyzeSort(node, input, environment);
    case 'limit':
      return analyzeLimit(node, input, environment);
    case 'distinct':
      return distinct(
        input,
        node.subset && (Resolver.over(environment, input).all(node.subset) as Attribute[]),
        !node.isSql,
      );
    case 'join':
      return analyzeJoin(node, input, inputs[1], environment);
    case 'setOperation':
      return analyzeSetOperation(node, inputs, environment);
    case 'alias':
      return aliased(input, node.name, node.columns);
    case 'lateralView':
      return generate(input, Resolver.over(environment, input).value(node.call), node.columns, node.isOuter, node.name);
    case 'pivot':
      return analyzePivot(node, input, environment);
    case 'unpivot':
      return analyzeUnpivot(node, input, environment);
    case 'hint':
      return analyzeHint(node, input, environment);
    case 'repartition':
      return analyzeRepartition(node, input, environment);
    case 'mapBatches':
      return analyzeMapBatches(node, inputs, environment);
    case 'observe':
      return analyzeObserve(node, input, environment);
    case 'sample':
      return planNode('sample', inputs, {
        lower: node.lower,
        upper: node.upper,
        withReplacement: node.withReplacement,
        seed: node.seed,
      });
  }
}

export const environmentOf = (namespace: Namespace): Environment => ({
  ...namespace,
  commonTables: new Map(),
  outer: null,
  analyze: analyzeNode,
});

export function analyze(node: Query, namespace: Namespace): Plan {
  try {
    return analyzeNode(node, environmentOf(namespace));
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    throw new AnalysisException('EXPRESSION_TOO_DEEP', errors.tooManyOperators());
  }
}
