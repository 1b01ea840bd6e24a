// One SELECT becomes, from the bottom: an aggregate, HAVING, windows, generators and a projection.
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException } from '../errors.ts';
import { isCall } from '../expressions/build.ts';
import { textOf } from '../expressions/expression-text.ts';
import {
  alias,
  attributesOf,
  unaliased,
  type Alias,
  type Attribute,
  type Expr,
  type Named,
} from '../expressions/expression.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { contains, readsOnly, referencesOf, rewriteUp, sameExpr } from '../expressions/traverse.ts';
import { declarationOf } from '../functions/registry.ts';
import { filter, outputOf, planNode, project, type Plan } from '../plan/plan.ts';
import type { Grouping, QueryOf } from '../plan/query.ts';
import type { Environment } from './environment.ts';
import { checkGrouped, groupBy, Groups, hasAggregate } from './grouping.ts';
import { exposing, hiddenColumns } from './reach.ts';
import { Resolver, toNamed } from './resolver.ts';
import { mergeSessions } from './sessions.ts';
import { withWindowInputs } from './window-inputs.ts';
import { extractWindows } from './windows.ts';

const generatorOf = (expr: Expr) => (expr.kind === 'function' ? declarationOf(expr).generate : undefined);

export function refuseGenerators(exprs: readonly Expr[]): void {
  const nested = exprs.find((expr) => contains(expr, (node) => Boolean(generatorOf(node))));
  if (!nested) return;
  const message = errors.nestedGenerator(textOf(unaliased(nested)));
  throw new AnalysisException('UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS', message);
}

/** A node that adds a generator's columns to its input's. */
export function generate(input: Plan, call: Expr, names: string[], isOuter = false, qualifier?: string): Plan {
  const generator = generatorOf(call);
  if (!generator)
    throw new AnalysisException('UNSUPPORTED_GENERATOR.NOT_GENERATOR', `"${textOf(call)}" does not make rows.`);
  refuseGenerators(call.args);
  const columns = attributesOf(generator.columns(call.args));
  if (names.length > 0 && names.length !== columns.length) {
    throw new AnalysisException(
      'UDTF_ALIAS_NUMBER_MISMATCH',
      errors.generatorNames(textOf(call), columns.length, names.length),
    );
  }
  const outer = isOuter || Boolean(generator.outer);
  const produces = columns.map((column, at) => ({
    ...column,
    name: names[at] ?? column.name,
    nullable: column.nullable || outer,
    qualifier,
  }));
  return planNode('generate', [input], { exprs: [call], produces, isOuter: outer });
}

/** In SQL text, the item that a number in GROUP BY or ORDER BY stands for. */
export function itemAt<Item>(node: Syntax, items: Item[], clause: 'GROUP_BY' | 'ORDER_BY'): Item | undefined {
  if (node.kind !== 'literal' || node.type.kind !== 'integer') return undefined;
  const item = items[Number(node.value) - 1];
  if (item) return item;
  throw new AnalysisException(`${clause}_POS_OUT_OF_RANGE`, errors.badPosition(node.value, items.length));
}

function groupingKeys(
  { keys, sets }: Grouping,
  items: Named[],
  resolver: Resolver,
  isSql = false,
): [Expr[], number[][]?] {
  const values = items.map(unaliased);
  if (keys === 'all') return [values.filter((item) => !hasAggregate(item) && referencesOf([item]).length > 0)];
  const resolved = keys.flatMap(
    (key) => (isSql && itemAt(key, values, 'GROUP_BY')) || resolver.all([key]).map(unaliased),
  );
  const distinct = resolved.filter((key, at) => resolved.findIndex((other) => sameExpr(key, other)) === at);
  return [distinct, sets?.map((set) => set.map((at) => distinct.findIndex((key) => sameExpr(key, resolved[at]))))];
}

export function analyzeSelect(node: QueryOf<'select'>, input: Plan, environment: Environment): Plan {
  const aliases: Alias[] = [];
  const layers = [outputOf(input), hiddenColumns(input)];
  const resolver = new Resolver(environment, { inputs: [input], layers, aliases, windows: node.windows });
  // SQL text can select the key `window(time, '1 hour')` by the name `window`.
  for (const key of node.isSql && node.grouping && node.grouping.keys !== 'all' ? node.grouping.keys : [])
    if (key.kind === 'call' && /window$/i.test(key.name))
      aliases.push(alias(resolver.value(key), key.name.toLowerCase()));
  const generatedNames: string[][] = [];
  let items = node.items.flatMap((item) =>
    resolver.all([item]).map((expr) => {
      if (item.kind === 'as' && expr.kind === 'alias') aliases.push(expr);
      generatedNames.push(item.kind === 'as' ? item.names : []);
      // A column of the outer query needs an id of its own to be told from the original.
      const isOuter = expr.kind === 'attribute' && !readsOnly(expr, layers.flat());
      return isOuter ? alias(expr, expr.name) : toNamed(expr);
    }),
  );
  let having = node.having && resolver.condition(node.having);
  const [given, sets] = node.grouping ? groupingKeys(node.grouping, items, resolver, node.isSql) : [[]];
  let plan = exposing(input, [...items, ...given, ...(having ? [having] : [])]);
  // A key that makes rows, as a window of time does, makes them before they are grouped.
  const keys = given.map((key) => {
    if (!generatorOf(key)) return key;
    plan = generate(plan, key, []);
    let [column] = plan.produces;
    if (isCall(key, 'session_window')) {
      const others = given.filter((other) => other !== key);
      plan = mergeSessions(plan, column, others);
      column = outputOf(plan).at(-1)!;
    }
    items = items.map((item) => rewriteUp(item, (part) => (sameExpr(part, key) ? column : part)) as Named);
    return column;
  });

  if (node.grouping || having || items.some(hasAggregate)) {
    checkGrouped(plan, items, keys, sets, having);
    const groups = new Groups(groupBy(plan, keys, sets));
    items = items.map((item) => groups.rewrite(item));
    having &&= rewriteHaving(groups, having, () =>
      resolver.with({ layers: [], aggregateInput: layers[0] }).condition(node.having as Syntax),
    );
    plan = having ? filter(groups.plan, having) : groups.plan;
  }
  [plan, items] = extractWindows(
    ...withWindowInputs(plan, items, (item) => !contains(item, (own) => Boolean(generatorOf(own)))),
  );
  const columns = items.flatMap((item, at): Named[] | Attribute[] => {
    if (!generatorOf(unaliased(item))) return [item];
    plan = generate(plan, unaliased(item), generatedNames[at]);
    return plan.produces;
  });
  refuseGenerators(columns);
  return project(plan, columns);
}

/** A name in HAVING that is not a key may be an item's alias, even where the input has a column of that name. */
function rewriteHaving(groups: Groups, condition: Expr, byAliases: () => Expr): Expr {
  try {
    return groups.rewrite(condition);
  } catch (error) {
    try {
      return groups.rewrite(byAliases());
    } catch {
      throw error;
    }
  }
}
