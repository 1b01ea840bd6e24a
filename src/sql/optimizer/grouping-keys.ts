import { message } from '../../engine/events/message.ts';
import { alias, attributeOf, unaliased, type Named } from '../expressions/expression.ts';
import { distinctColumns } from '../expressions/traverse.ts';
import { aggregate, namedOf, outputOf, project, type Plan } from '../plan/plan.ts';
import { transformUp } from '../plan/traverse.ts';
import type { Rule } from './rule.ts';

function pullOut(plan: Plan): Plan | undefined {
  if (plan.kind !== 'aggregate') return undefined;
  const [keys, calls] = [namedOf(plan).slice(0, plan.keyCount), namedOf(plan).slice(plan.keyCount)];
  if (keys.every(({ kind }) => kind === 'attribute')) return undefined;
  const sources = keys
    .map(unaliased)
    .map((key) => (key.kind === 'attribute' ? key : alias(key, '_groupingexpression')));
  const [[child], columns] = [plan.children, sources.map(attributeOf)];
  const input = project(child, [...outputOf(child), ...sources.filter(({ kind }) => kind === 'alias')]);
  const grouped = {
    ...aggregate(input, distinctColumns(columns), calls),
    tag: plan.tag && { ...plan.tag, variable: undefined },
  };
  const named = keys.map((key, at): Named => (key.kind === 'alias' ? { ...key, args: [columns[at]] } : key));
  return { ...project(grouped, [...named, ...calls.map(attributeOf)]), tag: plan.tag };
}

export const pullOutGroupingKeys: Rule = {
  name: 'PullOutGroupingExpressions',
  reason: message('plans.pullOutGroupingExpressions'),
  apply: (root) => transformUp(root, pullOut),
};
