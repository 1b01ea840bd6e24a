// A function of another language that makes a table of each batch or group.
import { AnalysisException, illegalArgument } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import { alias, attributesOf, unaliased, type Expr } from '../expressions/expression.ts';
import { outputOf, planNode, project, type Plan } from '../plan/plan.ts';
import type { QueryOf } from '../plan/query.ts';
import { sameType, type StructType } from '../types/data-type.ts';
import type { Environment } from './environment.ts';
import { Resolver } from './resolver.ts';
import { apartFrom } from './self-joins.ts';

/** The input with a column for each key that is not one already, and where the keys and then its own columns are. */
function withKeys(input: Plan, keys: Expr[]): { plan: Plan; positions: number[] } {
  const own = outputOf(input);
  const named = keys.map((key) => (key.kind === 'attribute' ? key : alias(key, textOf(key))));
  const all = [...own, ...named.filter(({ kind }) => kind === 'alias')];
  const positions = [...named.map((key) => all.findIndex(({ id }) => id === key.id)), ...own.keys()];
  return { plan: all.length > own.length ? project(input, all) : input, positions };
}

function checkKeys([left, right]: Expr[][]): void {
  if (right && left.length !== right.length) {
    throw illegalArgument('COGROUP_KEYS', `Cogroup keys must have same size: ${left.length} != ${right.length}.`);
  }
  if (right?.some(({ type }, at) => !sameType(type, left[at].type))) {
    throw new AnalysisException('DATATYPE_MISMATCH', 'Cogroup keys must have the same types. Cast one side first.');
  }
}

export function analyzeMapBatches(
  { name, udf, keys: nodes, state }: QueryOf<'mapBatches'>,
  inputs: Plan[],
  environment: Environment,
): Plan {
  const keys = inputs.map((input, at) =>
    Resolver.over(environment, input)
      .all(nodes?.[at] ?? [])
      .map(unaliased),
  );
  checkKeys(keys);
  const sides = inputs.map((input, at) => withKeys(input, keys[at]));
  const children = sides.map(({ plan }, at) => (at > 0 ? apartFrom(sides[0].plan, plan) : plan));
  const args = sides.flatMap(({ positions }, at) => positions.map((position) => outputOf(children[at])[position]));
  return planNode('mapBatches', children, {
    name,
    state,
    exprs: [{ kind: 'udf', udf, args, type: udf.returns, nullable: true }],
    produces: attributesOf((udf.returns as StructType).fields),
    sides: nodes && sides.map(({ positions }, at) => ({ keyCount: keys[at].length, width: positions.length })),
  });
}
