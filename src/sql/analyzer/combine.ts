// Joins and set operations.
import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException } from '../errors.ts';
import { allOf, predicate, typedAggregate, typedCall } from '../expressions/build.ts';
import { alias, literal, TRUE, type Attribute, type Expr, type Named } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { idsOf, subqueriesIn } from '../expressions/traverse.ts';
import { typeList } from '../functions/declaration.ts';
import { joinLaterally } from '../optimizer/subqueries.ts';
import {
  aggregate,
  filter,
  givesLeftOnly,
  join,
  outputOf,
  planNode,
  project,
  type JoinType,
  type Plan,
} from '../plan/plan.ts';
import type { QueryOf } from '../plan/query.ts';
import { widerType } from '../types/coercion.ts';
import { BOOLEAN, LONG, VOID, type DataType } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { castTo } from './calls.ts';
import { sameName, type Environment } from './environment.ts';
import { lookUp } from './names.ts';
import { distinct } from './distinct.ts';
import { exposing, hiddenColumns } from './reach.ts';
import { Resolver } from './resolver.ts';
import { generate } from './select.ts';
import { apartFrom, separateSides } from './self-joins.ts';

function joinByName(type: JoinType, names: string[], left: Plan, right: Plan, environment: Environment): Plan {
  const keysOf = (side: Plan, label: string): Attribute[] =>
    names.map((name) => {
      const id = lookUp([name], outputOf(side), environment)?.column.id;
      const column = outputOf(side).find((each) => each.id === id);
      if (column) return column;
      const known = outputOf(side).map((each) => `\`${each.name}\``);
      const message = `USING column \`${name}\` cannot be resolved on the ${label} side of the join. The ${label}-side columns: [${known.join(', ')}].`;
      throw new AnalysisException('UNRESOLVED_USING_COLUMN_FOR_JOIN', message);
    });
  const [leftKeys, rightKeys] = [keysOf(left, 'left'), keysOf(right, 'right')];
  const resolver = Resolver.over(environment, left, right);
  const joined = join(
    type,
    left,
    right,
    allOf(leftKeys.map((key, at) => resolver.resolve(call('=', key, rightKeys[at])))),
  );
  const output = outputOf(joined);
  const inOutput = (key: Attribute): Attribute => output.find(({ id }) => id === key.id) ?? key;
  const keys = leftKeys.map((key, at): Named => {
    if (type === 'full')
      return alias(resolver.resolve(call('coalesce', inOutput(key), inOutput(rightKeys[at]))), key.name);
    return inOutput(type === 'right' ? rightKeys[at] : key);
  });
  const keyIds = idsOf([...leftKeys, ...rightKeys]);
  const hidden = givesLeftOnly(type)
    ? []
    : output.filter(({ id }) => keyIds.has(id) && !keys.some((key) => key.id === id));
  return planNode('project', [joined], { exprs: [...keys, ...output.filter(({ id }) => !keyIds.has(id))], hidden });
}

export function analyzeJoin(
  { type, on, using }: QueryOf<'join'>,
  left: Plan,
  given: Plan,
  environment: Environment,
): Plan {
  const right = apartFrom(left, given);
  if (using) {
    const isShared = (name: string): boolean =>
      outputOf(right).some((column) => sameName(column.name, name, environment));
    const names =
      using === 'natural'
        ? outputOf(left)
            .map(({ name }) => name)
            .filter(isShared)
        : using;
    return joinByName(type, names, left, right, environment);
  }
  const plain = join(type, left, right);
  if (!on) return plain;
  const layers = [[left, right].flatMap(outputOf), hiddenColumns(plain)];
  const resolver = new Resolver(environment, { inputs: [left, right], layers, isJoinCondition: true });
  const condition = separateSides(resolver.condition(on), [left, right], environment);
  if (subqueriesIn(condition).some(({ form, args }) => form === 'scalar' && args.length > 0)) {
    const message = errors.subqueryInJoin();
    throw new AnalysisException(
      'UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY',
      message,
    );
  }
  const joined = join(type, exposing(left, [condition]), exposing(right, [condition]), condition);
  return outputOf(joined).length === outputOf(plain).length ? joined : project(joined, outputOf(plain));
}

export function analyzeLateralJoin({ type, on, using, inputs }: QueryOf<'join'>, environment: Environment): Plan {
  if (using || !['inner', 'cross', 'left'].includes(type)) {
    throw new AnalysisException(
      'INVALID_LATERAL_JOIN_TYPE',
      'A LATERAL join is inner, cross or left, and has no USING.',
    );
  }
  const left = environment.analyze(inputs[0], environment);
  const right = apartFrom(left, environment.analyze(inputs[1], { ...environment, outer: outputOf(left) }));
  return joinLaterally(join(type, left, right, on && Resolver.over(environment, left, right).condition(on)));
}

/** Casts the columns of each plan to the types that they share with the others. */
export function widen(operator: string, plans: Plan[], { semantics }: Environment): Plan[] {
  const [first, ...others] = plans.map(outputOf);
  const odd = others.find(({ length }) => length !== first.length);
  if (odd) {
    const message = `${operator} can only be performed on inputs with the same number of columns, but the first has ${first.length} and another has ${odd.length}.`;
    throw new AnalysisException('NUM_COLUMNS_MISMATCH', message);
  }
  const types = first.map(({ type }, at) =>
    others.reduce((wider: DataType, columns) => {
      const next = widerType(wider, columns[at].type, semantics.ansi);
      if (next) return next;
      const message = `${operator} can only be performed on compatible columns, but column ${at + 1} has the types ${typeList([wider, columns[at].type])}.`;
      throw new AnalysisException('INCOMPATIBLE_COLUMN_TYPE', message);
    }, type),
  );
  return plans.map((plan) => {
    const columns = outputOf(plan);
    // A column that is selected twice may differ on the other side, so each copy needs an id of its own.
    const fits = (column: Attribute, at: number): boolean =>
      simpleString(column.type) === simpleString(types[at]) && columns.findIndex(({ id }) => id === column.id) === at;
    if (columns.every(fits)) return plan;
    return project(
      plan,
      columns.map((column, at) =>
        fits(column, at) ? column : alias(castTo(column, types[at], semantics), column.name),
      ),
    );
  });
}

/** Gives each distinct row of two sides, with an aggregate of the marks that each side gives its rows. */
function counted(sides: Plan[], marks: Record<string, Expr[]>, count: (mark: Attribute) => Named): Plan {
  const names = Object.keys(marks);
  const marked = sides.map((side, at) =>
    project(side, [...names.map((name) => alias(marks[name][at], name)), ...outputOf(side)]),
  );
  const union = planNode('union', marked, {});
  return aggregate(union, outputOf(union).slice(names.length), outputOf(union).slice(0, names.length).map(count));
}

/** The rows that are left, with their number of copies last. */
function surplus(sides: Plan[]): Plan {
  const marks = { vcol: [literal(1, LONG), literal(-1, LONG)] };
  const totals = counted(sides, marks, (mark) => alias(typedAggregate('sum', LONG, [mark]), 'sum'));
  return filter(totals, predicate('>', outputOf(totals).at(-1) as Attribute, literal(0, LONG)));
}

/** The rows that both sides have, with their number of copies last. */
function overlap(sides: Plan[]): Plan {
  const none = literal(null, BOOLEAN);
  const totals = counted(sides, { vcol1: [TRUE, none], vcol2: [none, TRUE] }, (mark) =>
    alias(typedAggregate('count', LONG, [mark], false), `${mark.name}_count`),
  );
  const [left, right] = outputOf(totals).slice(-2);
  const inBoth = predicate('and', ...[left, right].map((count) => predicate('>=', count, literal(1, LONG))));
  const copies = alias(typedCall('if', LONG, [predicate('>', left, right), right, left]), 'min_count');
  return project(filter(totals, inBoth), [...outputOf(totals).slice(0, -2), copies]);
}

/** INTERSECT ALL and EXCEPT ALL count each row on both sides, and then repeat it as often as is left. */
function countedSetOperation(isIntersect: boolean, sides: Plan[]): Plan {
  const kept = (isIntersect ? overlap : surplus)(sides);
  const columns = outputOf(kept);
  const repeats = typedCall('replicaterows', VOID, [...columns.slice(-1), ...columns.slice(0, -1)]);
  return project(generate(kept, repeats, []), outputOf(sides[0]));
}

export function analyzeSetOperation(
  { operator, keepsDuplicates }: QueryOf<'setOperation'>,
  inputs: Plan[],
  environment: Environment,
): Plan {
  const [left, right] = widen(operator.toUpperCase(), inputs, environment);
  if (operator === 'union') {
    const union = planNode('union', [left, right], {});
    return keepsDuplicates ? union : distinct(union);
  }
  if (keepsDuplicates) return countedSetOperation(operator === 'intersect', [left, right]);
  const other = apartFrom(left, right);
  const equal = allOf(outputOf(left).map((column, at) => predicate('<=>', column, outputOf(other)[at])));
  return distinct(join(operator === 'intersect' ? 'semi' : 'anti', left, other, equal));
}
