// PIVOT and UNPIVOT, in terms of aggregates and an expansion.
import { errors } from '../../messages/en/errors/sql.ts';
import { evaluate } from '../codegen/evaluate.ts';
import { AnalysisException } from '../errors.ts';
import { allOf, predicate, typedAggregate, typedCall } from '../expressions/build.ts';
import { textOf } from '../expressions/expression-text.ts';
import {
  alias,
  attributeOf,
  literal,
  newAttribute,
  unaliased,
  type Expr,
  type Named,
} from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { distinctColumns, idsOf, referencesOf, replaceIn, sameExpr } from '../expressions/traverse.ts';
import { typeList, typesOf } from '../functions/declaration.ts';
import { aggregate, filter, outputOf, planNode, project, type Plan } from '../plan/plan.ts';
import type { QueryOf } from '../plan/query.ts';
import { commonType } from '../types/coercion.ts';
import { arrayOf, INT, isNested, isNumeric, LONG, STRING } from '../types/data-type.ts';
import { formatterOf } from '../values/format.ts';
import { castTo, folded } from './calls.ts';
import type { Environment } from './environment.ts';
import { groupBy, Groups } from './grouping.ts';
import { Resolver, toNamed } from './resolver.ts';

/** The aggregates in an expression, over only the rows where a condition holds. */
const restricted = (expr: Expr, condition: Expr): Expr =>
  replaceIn(expr, (node) => {
    if (node.kind !== 'aggregate') return undefined;
    const args = node.filtered ? node.args.slice(0, -1) : node.args;
    const both = allOf([condition, ...node.args.slice(args.length)]) as Expr;
    return { ...node, args: [...args, both], filtered: true, label: undefined };
  });

interface Pivot {
  keys: Named[];
  column: Expr;
  /** Of the column's type. */
  values: Expr[];
  aggregates: Expr[];
  nameOf(value: number, aggregate: number): string;
}

/** Groups by the keys and the column, and then gathers each key's rows into arrays. */
function inTwoSteps(input: Plan, { keys, column, values, aggregates, nameOf }: Pivot): Plan {
  const sources = keys.map(unaliased);
  const groups = new Groups(
    groupBy(input, sources.some((key) => sameExpr(key, column)) ? sources : [...sources, column]),
  );
  const [title, ...named] = [
    alias(column, textOf(column)),
    ...keys,
    ...aggregates.map((own) =>
      alias(own, own.kind === 'alias' ? `${textOf(own.args[0])} AS ${own.name}` : textOf(own)),
    ),
  ].map((own) => groups.rewrite(own));
  const titles = literal(values.map(evaluate), arrayOf(column.type));
  const arrays = named.slice(keys.length).map((own) => {
    const gather = typedAggregate('pivotfirst', arrayOf(own.type), [attributeOf(title), attributeOf(own), titles]);
    return alias(gather, `__pivot_${own.name} AS \`${own.name}\``);
  });
  const kept = named.slice(0, keys.length).map(attributeOf);
  const cells = values.flatMap((_, place) =>
    arrays.map((array, at) => {
      const cell = typedCall('get', aggregates[at].type, [attributeOf(array), literal(place, INT)], true);
      return alias(cell, nameOf(place, at));
    }),
  );
  const gathered = aggregate(project(groups.plan, [title, ...named]), distinctColumns(kept), arrays);
  return project({ ...gathered, staysApart: true }, [...kept, ...cells]);
}

/** Has an aggregate for each cell. */
function inOneStep(input: Plan, { keys, column, values, aggregates, nameOf }: Pivot, resolver: Resolver): Plan {
  const cells = values.flatMap((value, place) => {
    const isHere = resolver.resolve(call('<=>', column, value));
    const isPresent = predicate(
      '>',
      restricted(typedAggregate('count', LONG, [literal(1, INT)]), isHere),
      literal(0, LONG),
    );
    return aggregates.map((each, at) => {
      const cell = restricted(unaliased(each), isHere);
      // A combination that no row has is NULL, even for a count.
      const shown = cell.nullable || isNested(cell.type) ? cell : typedCall('case', cell.type, [isPresent, cell], true);
      return alias(shown, nameOf(place, at));
    });
  });
  const groups = new Groups(groupBy(input, keys.map(unaliased)));
  const items = [...keys, ...cells].map((item) => groups.rewrite(item));
  return project(groups.plan, items);
}

export function analyzePivot(node: QueryOf<'pivot'>, input: Plan, environment: Environment): Plan {
  const [resolver, { semantics }] = [Resolver.over(environment, input), environment];
  const column = resolver.value(node.column);
  const aggregates = resolver.all(node.aggregates);
  const used = idsOf(referencesOf([column, ...aggregates]));
  const keys = (node.keys ? resolver.all(node.keys) : outputOf(input).filter(({ id }) => !used.has(id))).map(toNamed);
  const titles: string[] = [];
  const values = resolver.all(node.values).map((given) => {
    const value = folded(unaliased(given));
    if (value.kind !== 'literal')
      throw new AnalysisException('NON_LITERAL_PIVOT_VALUES', `The pivot value "${textOf(value)}" is not a constant.`);
    titles.push(given.kind === 'alias' ? given.name : formatterOf(value.type, semantics.timeZone, 'cast')(value.value));
    return castTo(value, column.type, semantics);
  });
  const nameOf: Pivot['nameOf'] = (value, at) =>
    aggregates.length === 1 ? titles[value] : `${titles[value]}_${toNamed(aggregates[at]).name}`;
  const pivot = { keys, column, values, aggregates, nameOf };
  const areNumbers = aggregates.every(({ type }) => isNumeric(type) || type.kind === 'boolean');
  return areNumbers ? inTwoSteps(input, pivot) : inOneStep(input, pivot, resolver);
}

export function analyzeUnpivot(node: QueryOf<'unpivot'>, input: Plan, environment: Environment): Plan {
  const resolver = Resolver.over(environment, input);
  const [givenIds, givenValues] = [node.ids, node.values].map((list) => list && resolver.all(list).map(toNamed));
  const others = (taken: Expr[] = []) => outputOf(input).filter(({ id }) => !idsOf(referencesOf(taken)).has(id));
  const [ids, values] = [givenIds ?? others(givenValues), givenValues ?? others(givenIds)];
  const mixesStrings = new Set(values.map(({ type }) => type.kind === 'string')).size > 1;
  const type = mixesStrings ? null : commonType(typesOf(values), environment.semantics.ansi);
  if (values.length === 0)
    throw new AnalysisException('UNPIVOT_REQUIRES_VALUE_COLUMNS', 'At least one column must be left to unpivot.');
  if (!type) {
    throw new AnalysisException('UNPIVOT_VALUE_DATA_TYPE_MISMATCH', errors.unpivotTypes(typeList(typesOf(values))));
  }
  const valueColumn = newAttribute(
    node.valueColumn,
    type,
    values.some(({ nullable }) => nullable),
  );
  const expand = planNode('expand', [input], {
    exprs: values.flatMap((value) => [
      ...ids.map(unaliased),
      literal(value.name, STRING),
      castTo(unaliased(value), type, environment.semantics),
    ]),
    produces: [...ids.map(attributeOf), newAttribute(node.nameColumn, STRING, false), valueColumn],
  });
  return node.keepsNulls ? expand : filter(expand, predicate('isnotnull', valueColumn));
}
