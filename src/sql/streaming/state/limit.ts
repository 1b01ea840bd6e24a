// The first rows of a whole stream: the state is how many have been given.
import { outputOf, type PlanOf } from '../../plan/plan.ts';
import { LONG } from '../../types/data-type.ts';
import type { Stateful } from './stateful.ts';
import { step } from './step.ts';

const advance = step('stream.limit', function* ({ state, arrived }, most: number) {
  const before = Number(state[0]?.[0] ?? 0);
  const given = arrived[0].slice(0, most - before);
  yield { fate: 'updated', stored: [before + given.length] };
  for (const output of given) yield { fate: 'passing', output };
});

export const limit = (plan: PlanOf<'limit'>): Stateful => ({
  operation: 'StreamingGlobalLimit',
  operatorName: 'globalLimit',
  inputs: [{ columns: outputOf(plan), keys: [] }],
  stored: [{ name: 'given', type: LONG }],
  followsWatermark: false,
  step: (context, hasState) => advance(context, plan.limit, hasState),
});
