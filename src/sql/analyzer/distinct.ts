import { typedAggregate } from '../expressions/build.ts';
import { alias, literal, type Attribute } from '../expressions/expression.ts';
import { distinctColumns, idsOf } from '../expressions/traverse.ts';
import { aggregate, outputOf, project, type Plan } from '../plan/plan.ts';

/** It keeps its id, so that what was taken from the input still resolves. */
export const firstOf = (column: Attribute) => ({
  ...alias(
    typedAggregate('first', column.type, [column, literal(false, { kind: 'boolean' })], column.nullable),
    column.name,
    column.metadata,
  ),
  id: column.id,
});

/** The first row of each key. */
export function distinct(input: Plan, keys = outputOf(input), keepsFirstRows = false): Plan {
  const [ids, columns] = [idsOf(keys), outputOf(input)];
  const firsts = distinctColumns(columns.filter(({ id }) => !ids.has(id))).map(firstOf);
  const grouped = { ...aggregate(input, distinctColumns(keys), firsts), keepsFirstRows };
  return outputOf(grouped).length === columns.length && outputOf(grouped).every(({ id }, at) => id === columns[at].id)
    ? grouped
    : project(grouped, columns);
}
