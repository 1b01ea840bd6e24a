// The ways to keep state in a DStream that only Scala has.
import { shippable } from '../../../engine/serialization/index.ts';
import type { RDD } from '../../../rdd/index.ts';
import { KeyIndex } from '../../../rdd/keys/key-index.ts';
import type { Partitioning } from '../../../rdd/keys/partitioner.ts';
import { hold, labelOf } from '../../../streaming/api/batch-rdds.ts';
import { stateful } from '../../../streaming/core/operators.ts';
import type { DStream } from '../../../streaming/index.ts';
import { inSparkOrder } from '../key-order.ts';
import { raise } from '../../library/exceptions.ts';
import { None, Some, type Fn, type Option } from '../../library/option.ts';

type Pair = [key: unknown, value: unknown];
/** A key, its state, and what the function gave in this batch for the pairs at some positions. */
type Entry = [key: unknown, [state: Option, results: [position: number, result: unknown][]]];

export interface StateSpec {
  /** Its conversion makes the value an Option. */
  fn: Fn;
  initial?: RDD<Pair>;
  partitioning?: Partitioning;
}

export class State {
  constructor(public option: Option) {}

  get(): unknown {
    return this.option.getOrElse(() => raise('NoSuchElementException', 'State is not set'));
  }

  update(value: unknown): void {
    this.option = new Some(value);
  }

  remove(): void {
    this.option = None;
  }
}

const advancing = shippable('scala.advanceStates', (fn: Fn) => (earlier: Iterable<Entry>, pairs: Iterable<Pair>) => {
  const [index, entries] = [new KeyIndex(), [] as Entry[]];
  for (const [key, [state]] of earlier) if (state.isDefined) entries[index.add(key)] = [key, [state, []]];
  let position = 0;
  for (const [key, value] of pairs) {
    const [, kept] = (entries[index.add(key)] ??= [key, [None, []]]);
    const state = new State(kept[0]);
    kept[1].push([position++, fn(key, value, state)]);
    kept[0] = state.option;
  }
  return entries;
});

export const initialEntry = (state: unknown): Entry[1] => [new Some(state), []];
export const stateOfEntry = ([state]: Entry[1]): Option => state;
export const resultsInOrder = (entries: Iterable<Entry>): unknown[] =>
  [...entries]
    .flatMap(([, [, results]]) => results)
    .sort(([a], [b]) => a - b)
    .map(([, result]) => result);

/** Each batch's pairs are zipped with the states that the batch before left. */
export function mapWithState(pairs: DStream<Pair>, { fn, initial, partitioning }: StateSpec): DStream<unknown> {
  const [label, partitioner] = [labelOf('mapWithState'), pairs.partitionerOf(partitioning)];
  const states = pairs.context.wrap<Entry>(
    stateful(pairs.stream, label, (previous, arrivals) => {
      const call = pairs.callOf(label);
      const placed = (rdd: unknown): RDD<Pair> =>
        call.step((rdd ?? call.sc.emptyRDD()) as RDD<Pair>).partitionBy(partitioner);
      const earlier = previous?.rdd ?? placed(initial).mapValues(initialEntry as never);
      const next = call
        .result(earlier as RDD<Entry>)
        .zipPartitions(placed(arrivals?.rdd), true, advancing(fn) as never);
      return hold(next, label);
    }),
  );
  return Object.assign(
    states.derive(label, (_, rdd) => rdd.mapPartitions(resultsInOrder as never)),
    {
      stateSnapshots: () =>
        states.derive(labelOf('stateSnapshots'), (_, rdd) => rdd.flatMapValues(stateOfEntry as never)),
    },
  );
}

const updating = shippable(
  'scala.updateStates',
  (update: Fn) => (groups: Iterable<[unknown, unknown[][]]>) =>
    update(Array.from(groups, ([key, [values, [state]]]) => [key, values, state])),
);

/** The `updateStateByKey` whose function is given all the keys of a partition. */
export function updateStates(
  pairs: DStream<Pair>,
  update: Fn,
  partitioner: Partitioning,
  remembersPartitioner: boolean,
  initial?: RDD<Pair>,
): DStream<unknown> {
  const label = labelOf('updateStateByKey');
  return pairs.context.wrap(
    stateful(pairs.stream, label, (previous, arrivals) => {
      const call = pairs.callOf(label);
      const [values, states] = [arrivals?.rdd, previous?.rdd ?? initial].map(
        (rdd) => (rdd ?? call.sc.emptyRDD()) as RDD<Pair>,
      );
      const grouped = inSparkOrder(call.step(values).cogroup(states, partitioner));
      return hold(call.result(grouped).mapPartitions(updating(update) as never, remembersPartitioner), label);
    }),
  );
}
