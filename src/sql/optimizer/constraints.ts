// Adds the filters that follow from others, so that they can be pushed where the others cannot.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { allOf, conjunctsOf, isCall, isNotNull, predicate } from '../expressions/build.ts';
import { attributeOf, unaliased, type Attribute, type Expr } from '../expressions/expression.ts';
import { contains, idsOf, readsOnly, referencesOf, replaceIn, substitute, keyOf } from '../expressions/traverse.ts';
import { keepsUnmatched, namedOf, outputOf, type Plan, type PlanOf } from '../plan/plan.ts';
import { mapChildren, transformDown } from '../plan/traverse.ts';
import { presentColumns } from './nulls.ts';
import { conditionKey, filterBy, without, type Rule } from './rule.ts';

/** Equalities multiply what is known, so only this much is kept for one operator. */
const MOST_FACTS = 100;

const isRepeatable = (expr: Expr): boolean =>
  !isVolatile(expr) && !contains(expr, (node) => node.kind === 'udf' || (node.kind === 'subquery' && node !== expr));

const isColumnEquality = (expr: Expr): boolean =>
  isCall(expr, '=') && expr.args.every(({ kind }) => kind === 'attribute');

/** What holds of one column holds of a column that equals it. */
function throughEqualities(facts: Expr[]): Expr[] {
  const tests = facts.filter((fact) => !isCall(fact, 'isnotnull')).slice(0, MOST_FACTS);
  return tests.filter(isColumnEquality).flatMap((equality) => {
    const [a, b] = equality.args as Attribute[];
    const others = tests.filter((test) => test !== equality);
    return [new Map([[a.id, b]]), new Map([[b.id, a]])]
      .flatMap((swap) => others.map((test) => substitute(test, swap)).filter((test, at) => test !== others[at]))
      .filter((test) => !isColumnEquality(test) || idsOf(referencesOf([test])).size > 1);
  });
}

/** The facts and what follows from them, as far as they are about these columns. */
function consequences(given: Expr[], columns: Attribute[]): Expr[] {
  const facts = [...given, ...throughEqualities(given.filter(isRepeatable))];
  const nullable = idsOf(columns.filter((column) => column.nullable));
  const present = facts.flatMap(presentColumns).filter(({ id }) => nullable.has(id));
  const own = facts.filter((fact) => isRepeatable(fact) && referencesOf([fact]).length > 0 && readsOnly(fact, columns));
  return [...new Map([...own, ...present.map(isNotNull)].map((fact) => [conditionKey(fact), fact])).values()];
}

function renamedFacts(plan: Plan): Expr[] {
  const facts = factsOf(plan.children[0]);
  if (facts.length === 0) return facts;
  const columns = new Map(namedOf(plan).map((named) => [keyOf(unaliased(named)), attributeOf(named)]));
  return facts.map((fact) => replaceIn(fact, (node) => (node.kind === 'literal' ? node : columns.get(keyOf(node)))));
}

function statedFacts(plan: Plan): Expr[] {
  const [first, second] = plan.children;
  switch (plan.kind) {
    case 'filter':
      return [...factsOf(first), ...conjunctsOf(plan.exprs[0])];
    case 'project':
    case 'aggregate':
      return renamedFacts(plan);
    case 'join': {
      const mustMatch = plan.type === 'inner' || plan.type === 'cross' || (plan.type === 'semi' && !plan.isSubquery);
      return [
        ...(keepsUnmatched(plan.type, 'right') ? [] : factsOf(first)),
        ...(mustMatch || plan.type === 'right' ? factsOf(second) : []),
        ...(mustMatch ? conjunctsOf(plan.exprs[0]) : []),
      ];
    }
    case 'sort':
    case 'limit':
    case 'window':
    case 'generate':
    case 'repartition':
    case 'sample':
      return factsOf(first);
    default:
      return [];
  }
}

const known = new WeakMap<Plan, Expr[]>();

/** Conditions that hold for every row of a plan. */
function factsOf(plan: Plan): Expr[] {
  if (!known.has(plan)) known.set(plan, consequences(statedFacts(plan), outputOf(plan)).slice(0, MOST_FACTS));
  return known.get(plan) as Expr[];
}

/** A side's rows can be dropped early if they cannot match, unless the join keeps them regardless. */
function inferForJoin(node: PlanOf<'join'>): Plan | undefined {
  const { type, children, exprs, isSubquery } = node;
  if (isSubquery || type === 'full' || type === 'existence' || exprs.length === 0) return undefined;
  const facts = [...children.flatMap(factsOf), ...conjunctsOf(exprs[0])];
  const kept = type === 'right' ? 1 : type === 'left' || type === 'anti' ? 0 : undefined;
  return mapChildren(node, (side, at) =>
    at === kept ? side : filterBy(side, without(consequences(facts, outputOf(side)), factsOf(side))),
  );
}

function infer(plan: Plan): Plan | undefined {
  if (plan.kind === 'join') return inferForJoin(plan);
  if (plan.kind !== 'filter' || isVolatile(plan.exprs[0])) return undefined;
  const added = allOf(without(factsOf(plan), statedFacts(plan)));
  return added && { ...plan, exprs: [predicate('and', added, plan.exprs[0])] };
}

export const inferFilters: Rule = {
  name: 'InferFiltersFromConstraints',
  reason: message('plans.inferFilters'),
  apply: (root) => transformDown(root, infer),
};
