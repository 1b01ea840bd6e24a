import { accumulation, foldOf } from '../codegen/programs.ts';
import type { AggregateCall, Attribute } from '../expressions/expression.ts';
import { operator } from './operator.ts';

/** The aggregates' states for each partition that a task computed. After a coalesce there are several. */
export type ObservedStates = unknown[][];

/** Hands its rows on, and reports the states of some aggregates over them as a task's update to an accumulator. */
export const observeRows = operator(
  'observe',
  function* (scope, accumulator: number, calls: AggregateCall[], input: Attribute[]) {
    const steps = calls.map((call) => ({ call }));
    const accumulate = accumulation(steps, input).instantiate(scope.partition);
    const folds = calls.map(foldOf);
    const states = folds.map((fold) => [fold.zero()]);
    const { onEnd, accumulatorUpdates } = scope.task;
    onEnd.push(() => {
      const earlier = (accumulatorUpdates.get(accumulator) ?? []) as ObservedStates;
      const own = folds.map(({ shipped }, at) => (shipped ? shipped(states[at][0]) : states[at][0]));
      accumulatorUpdates.set(accumulator, [...earlier, own]);
    });
    for (const batch of scope.input()) {
      accumulate(batch, new Int32Array(batch.length), ...states);
      yield batch;
    }
  },
);
