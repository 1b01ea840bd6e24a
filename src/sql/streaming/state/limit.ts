// The first rows of a whole stream: the state is how many have been given.
import { outputOf, type PlanOf } from '../../plan/plan.ts';
import { LONG } from '../../types/data-type.ts';
import type { Stateful } from './stateful.ts';
import { step } from './step.ts';
import type { Filing } from './table.ts';

const filing = (): Filing => ({ keyTypes: [] });
const STORED = [{ name: 'given', type: LONG }];

const advance = step('stream.limit', filing, function* ({ state, arrived }, most: number) {
  const before = Number(state[0]?.[0] ?? 0);
  const given = arrived[0].slice(0, most - before);
  yield { fate: 'updated', stored: [before + given.length] };
  for (const output of given) yield { fate: 'passing', output };
});

export const limit = (plan: PlanOf<'limit'>): Stateful => ({
  operation: 'StreamingGlobalLimit',
  operatorName: 'globalLimit',
  inputs: [{ columns: outputOf(plan), keys: [], time: -1, judged: -1 }],
  stored: STORED,
  view: { kind: 'limit', columns: STORED, keyCount: 0, cellsOf: (row) => row },
  followsWatermark: false,
  step: (context) => advance(context, plan.limit),
});
