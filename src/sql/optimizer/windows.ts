// Rules about a window that follows another and does not read its results.
import { message } from '../../engine/events/message.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { attributeOf, unaliased, windowParts, type WindowCall } from '../expressions/expression.ts';
import { keyOf, readsOnly, sameExpr } from '../expressions/traverse.ts';
import { namedOf, outputOf, project, type Plan } from '../plan/plan.ts';
import { transformUp, withChild } from '../plan/traverse.ts';
import type { Rule } from './rule.ts';

const callOf = ({ exprs }: Plan): WindowCall => unaliased(exprs[0]) as WindowCall;

/** `combine` gives the two windows' rows in another way, or nothing. A projection between them moves above. */
const neighbours =
  (combine: (upper: Plan, lower: Plan) => Plan | undefined): Rule['apply'] =>
  (root) =>
    transformUp(root, (upper) => {
      if (upper.kind !== 'window') return undefined;
      const [child] = upper.children;
      const lower = child.kind === 'project' ? child.children[0] : child;
      if (lower.kind !== 'window' || [...upper.exprs, ...child.exprs].some(isVolatile)) return undefined;
      const combined = upper.exprs.every((own) => readsOnly(own, outputOf(lower.children[0]))) && combine(upper, lower);
      if (!combined) return undefined;
      const columns = child === lower ? outputOf(child) : namedOf(child);
      return project(combined, [...columns, ...namedOf(upper).map(attributeOf)]);
    });

function orderOf(window: Plan): string {
  const { args, directions } = callOf(window);
  return JSON.stringify([args.slice(1).map((key) => keyOf(key)), directions]);
}

export const collapseWindows: Rule = {
  name: 'CollapseWindow',
  reason: message('plans.collapseWindow'),
  apply: neighbours((upper, lower) =>
    orderOf(upper) === orderOf(lower)
      ? { ...lower, exprs: [...lower.exprs, ...upper.exprs], tag: upper.tag ?? lower.tag }
      : undefined,
  ),
};

export const transposeWindows: Rule = {
  name: 'TransposeWindow',
  reason: message('plans.transposeWindow'),
  apply: neighbours((upper, lower) => {
    const [few, many] = [upper, lower].map((window) => windowParts(callOf(window)).partitionBy);
    const isCoarser = few.length < many.length && few.every((key) => many.some((other) => sameExpr(key, other)));
    return isCoarser ? withChild(lower, withChild(upper, lower.children[0])) : undefined;
  }),
};
