import { accumulation, GroupStates } from '../codegen/accumulation.ts';
import type { AggregateCall, Attribute } from '../expressions/expression.ts';
import { operator, type Rows } from './operator.ts';

/** The aggregates' states for each partition that a task computed. After a coalesce there are several. */
export type ObservedStates = unknown[][];

const SINGLE_ROWS = 100;

/** Spark observes only the rows that are pulled, so the first ones go singly in case a limit follows, as in `show`. */
function* startingSlowly(rows: Rows): Rows {
  let left = SINGLE_ROWS;
  for (const batch of rows) {
    const single = Math.min(left, batch.length);
    left -= single;
    for (let row = 0; row < single; row++) yield batch.slice(row, row + 1);
    if (single < batch.length) yield single === 0 ? batch : batch.slice(single, batch.length);
  }
}

/** Hands its rows on, and reports the states of some aggregates over them as a task's update to an accumulator. */
export const observeRows = operator(
  'observe',
  function* (scope, accumulator: number, calls: AggregateCall[], input: Attribute[], expectsLimit: boolean) {
    const steps = calls.map((call) => ({ call }));
    const accumulate = accumulation(steps, input).instantiate(scope.partition);
    const states = steps.map((step) => new GroupStates(step));
    for (const own of states) own.grow(1);
    const { onEnd, accumulatorUpdates } = scope.task;
    onEnd.push(() => {
      const earlier = (accumulatorUpdates.get(accumulator) ?? []) as ObservedStates;
      const own = states.map((each) => each.finish(false).at(0));
      accumulatorUpdates.set(accumulator, [...earlier, own]);
    });
    for (const batch of expectsLimit ? startingSlowly(scope.input()) : scope.input()) {
      accumulate(batch.slots, batch.length, new Int32Array(batch.length), states);
      yield batch;
    }
  },
);
