// A physical plan as it is shown: without the inner parts of operators, and with what running it has decided.
import { listText } from '../expressions/expression-text.ts';
import type { Attribute } from '../expressions/expression.ts';
import { exchangeKey } from './identity.ts';
import { isExchange, type Physical, type Wording } from './physical.ts';

export interface Shown extends Wording {
  output: Attribute[];
  children: Shown[];
  /** What it shows. A read and a stage have their exchange. */
  operator: Physical;
}

export interface Decisions {
  /** Whether an exchange that repeats another is shown as a use of that. */
  reuses: boolean;
  /** The detail of an adaptive read of an exchange, or `skew` for a join that splits partitions. */
  noteOn?(operator: Physical): string | undefined;
  /** What to show for a cached table, or for an exchange, above which its read goes. */
  staged?(stage: Shown): Shown;
}

export const above = (child: Shown, name: string, detail = ''): Shown => {
  const { output, operator } = child;
  return { name, detail, output, operator, children: [child] };
};

export function reuseOf(operator: Physical, first = operator): Shown {
  const { output } = operator;
  return {
    name: 'ReusedExchange',
    detail: `${listText(output)}, ${first.name} ${first.detail}`,
    output,
    operator,
    children: [],
  };
}

export function shownPlan(root: Physical, { reuses, noteOn, staged = (own) => own }: Decisions): Shown {
  const seen = new Map<string, Physical>();
  const reused = (operator: Physical): Shown | undefined => {
    if (!reuses || !isExchange(operator)) return undefined;
    const first = seen.get(exchangeKey(operator));
    if (!first) return void seen.set(exchangeKey(operator), operator);
    return reuseOf(operator, first);
  };
  const show = (operator: Physical): Shown => {
    if (operator.isHidden) return show(operator.children[0]);
    const own = reused(operator) ?? { ...operator, operator, children: operator.children.map(show) };
    const note = noteOn?.(operator);
    if (isExchange(operator)) return note === undefined ? staged(own) : above(staged(own), 'AQEShuffleRead', note);
    if (operator.cached) return staged(own);
    return note ? { ...own, name: `${own.name}(${note}=true)` } : own;
  };
  return show(root);
}
