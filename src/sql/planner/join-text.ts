// How Spark prints joins and what they broadcast.
import { countedText, listText, textOf } from '../expressions/expression-text.ts';
import { literal, type Attribute, type Expr } from '../expressions/expression.ts';
import { substitute } from '../expressions/traverse.ts';
import type { JoinSpec } from '../operators/join.ts';
import { JOIN_NAMES } from '../plan/plan-text.ts';
import { INTEGRAL_BITS, STRING } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import type { Wording } from './physical.ts';

export type Strategy =
  | 'BroadcastHashJoin'
  | 'BroadcastNestedLoopJoin'
  | 'CartesianProduct'
  | 'NestedLoopJoin'
  | 'ShuffledHashJoin'
  | 'SortMergeJoin';

export function joinWording(name: Strategy, { type, method, streamed, held, holdsLeft, condition }: JoinSpec): Wording {
  const [left, right] = holdsLeft ? [held.keys, streamed.keys] : [streamed.keys, held.keys];
  const [keys, kind] = [`${listText(left)}, ${listText(right)}`, JOIN_NAMES[type]];
  const [builds, test] = [holdsLeft ? 'BuildLeft' : 'BuildRight', condition && textOf(condition, 'plan')];
  const parts: Record<Strategy, (string | undefined)[]> = {
    BroadcastHashJoin: [keys, kind, builds, test, `${method === 'notIn'}`],
    BroadcastNestedLoopJoin: [builds, kind, test],
    CartesianProduct: [test],
    NestedLoopJoin: [builds, kind, test],
    ShuffledHashJoin: [keys, kind, builds, test],
    SortMergeJoin: [keys, kind, test],
  };
  return {
    name,
    detail: parts[name].filter(Boolean).join(', '),
    heading: [name, kind, ...(parts[name].includes(builds) ? [builds] : [])].join(' '),
    lines: () => [
      ...(left.length > 0 ? [countedText('Left keys', left), countedText('Right keys', right)] : []),
      `Join type: ${kind}`,
      `Join condition: ${test ?? 'None'}`,
    ],
  };
}

/** Spark packs whole-number keys into one long, if they fit. */
function packed(keys: Expr[], texts: string[]): string[] {
  const bits = keys.map(({ type }) => INTEGRAL_BITS[type.kind] ?? Infinity);
  if (bits.reduce((sum, own) => sum + own) > 64) return texts;
  const longs = texts.map((text, at) => (bits[at] === 64 ? text : `cast(${text} as bigint)`));
  return [longs.reduce((all, next, at) => `(shiftleft(${all}, ${bits[at]}) | (${next} & ${2 ** bits[at] - 1}))`)];
}

export function broadcastMode(keys: Expr[], input: Attribute[], isNotIn: boolean): string {
  if (keys.length === 0) return 'IdentityBroadcastMode';
  const bound = new Map(
    input.map(({ id, type, nullable }, at) => [
      id,
      literal(`input[${at}, ${simpleString(type)}, ${nullable}]`, STRING),
    ]),
  );
  const texts = keys.map((key) => textOf(substitute(key, bound), 'plan'));
  return `HashedRelationBroadcastMode(List(${packed(keys, texts).join(', ')}),${isNotIn})`;
}
