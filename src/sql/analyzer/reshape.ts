// PIVOT and UNPIVOT, in terms of an aggregate and an expansion.
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException } from '../errors.ts';
import { allOf, predicate, typedAggregate, typedCall } from '../expressions/build.ts';
import { textOf } from '../expressions/expression-text.ts';
import { alias, attributeOf, literal, newAttribute, unaliased, type Expr } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { idsOf, referencesOf, replaceIn } from '../expressions/traverse.ts';
import { typeList, typesOf } from '../functions/declaration.ts';
import { filter, outputOf, planNode, project, type Plan } from '../plan/plan.ts';
import type { QueryOf } from '../plan/query.ts';
import { commonType } from '../types/coercion.ts';
import { INT, isNested, LONG, STRING } from '../types/data-type.ts';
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

export function analyzePivot(node: QueryOf<'pivot'>, input: Plan, environment: Environment): Plan {
  const resolver = Resolver.over(environment, input);
  const column = resolver.value(node.column);
  const aggregates = resolver.all(node.aggregates);
  const used = idsOf(referencesOf([column, ...aggregates]));
  const keys = (node.keys ? resolver.all(node.keys) : outputOf(input).filter(({ id }) => !used.has(id))).map(toNamed);
  const cells = resolver.all(node.values).flatMap((given) => {
    const value = folded(unaliased(given));
    if (value.kind !== 'literal')
      throw new AnalysisException('NON_LITERAL_PIVOT_VALUES', errors.pivotNotConstant(textOf(value)));
    const title =
      given.kind === 'alias'
        ? given.name
        : formatterOf(value.type, environment.semantics.timeZone, 'cast')(value.value);
    const isHere = resolver.resolve(call('<=>', column, castTo(value, column.type, environment.semantics)));
    const isPresent = predicate(
      '>',
      restricted(typedAggregate('count', LONG, [literal(1, INT)]), isHere),
      literal(0, LONG),
    );
    return aggregates.map((each) => {
      const cell = restricted(unaliased(each), isHere);
      // A combination that no row has is NULL, even for a count.
      const shown = cell.nullable || isNested(cell.type) ? cell : typedCall('case', cell.type, [isPresent, cell], true);
      return alias(shown, aggregates.length === 1 ? title : `${title}_${toNamed(each).name}`);
    });
  });
  const groups = new Groups(groupBy(input, keys.map(unaliased)));
  const items = [...keys, ...cells].map((item) => groups.rewrite(item));
  return project(groups.plan, items);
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
