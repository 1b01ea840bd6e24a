import { message } from '../../engine/events/message.ts';
import { allOf, predicate } from '../expressions/build.ts';
import { literal, newAttribute, unaliased, type AggregateCall, type Expr } from '../expressions/expression.ts';
import { textOf } from '../expressions/expression-text.ts';
import { keyOf } from '../expressions/traverse.ts';
import { outputOf, planNode, type Plan } from '../plan/plan.ts';
import { transformUp } from '../plan/traverse.ts';
import { INT } from '../types/data-type.ts';
import type { Rule } from './rule.ts';

/** Aggregates with the same text here can read the same copy of a row. */
const needOf = ({ distinct, args }: AggregateCall): string => (distinct ? args.map((arg) => keyOf(arg)).join() : '');

function separate(plan: Plan): Plan | undefined {
  if (plan.kind !== 'aggregate') return undefined;
  const calls = plan.exprs.slice(plan.keyCount).map(unaliased) as AggregateCall[];
  const needs = new Map(calls.map((call) => [needOf(call), call]));
  if ([...needs.keys()].filter(Boolean).length < 2) return undefined;

  const [input] = plan.children;
  const copy = newAttribute('gid', INT, false);
  const columnFor = (arg: Expr): Expr => (arg.kind === 'literal' ? arg : newAttribute(textOf(arg), arg.type));
  const copies = Array.from(needs.values(), ({ distinct, args }) => ({
    values: distinct ? args : [],
    columns: distinct ? args.map(columnFor) : [],
  }));
  const added = copies.flatMap(({ values, columns }, owner) =>
    columns.flatMap((column, at) => (column.kind === 'attribute' ? [{ column, owner, value: values[at] }] : [])),
  );
  const expand = planNode('expand', [input], {
    exprs: copies.flatMap((_, index) => [
      ...outputOf(input),
      ...added.map(({ owner, value }) => (owner === index ? value : literal(null, value.type))),
      literal(index, INT),
    ]),
    produces: [...outputOf(input), ...added.map(({ column }) => column), copy],
    isUnordered: true,
  });
  const aggregates = calls.map((call, at) => {
    const index = [...needs.keys()].indexOf(needOf(call));
    const args = call.distinct ? copies[index].columns : call.args;
    const own = call.filtered ? args.slice(0, -1) : args;
    const condition = allOf([predicate('=', copy, literal(index, INT)), ...args.slice(own.length)]) as Expr;
    return { ...plan.exprs[plan.keyCount + at], args: [{ ...call, args: [...own, condition], filtered: true }] };
  });
  return { ...plan, children: [expand], exprs: [...plan.exprs.slice(0, plan.keyCount), ...aggregates] };
}

export const separateDistinctAggregates: Rule = {
  name: 'RewriteDistinctAggregates',
  reason: message('plans.rewriteDistinctAggregates'),
  apply: (root) => transformUp(root, separate),
};
