// For the picture, tasks count the rows that reach an operator by what it made of them, and report a few of each kind.
import type { Computation } from '../../../engine/computation.ts';
import type { ArrivalFate } from '../../../engine/events/query-schema.ts';
import type { RunningTask } from '../../../engine/executor/running-task.ts';
import { shippable } from '../../../engine/serialization/index.ts';
import type { Operator, Rows } from '../../operators/operator.ts';
import type { Value } from '../../values/value.ts';
import { isPassed } from '../event-time.ts';

/** Keeps at most so many of the items that it is offered, evenly spread. */
export class Thinned<Item> {
  count = 0;
  kept: Item[] = [];
  private stride = 1;

  constructor(private readonly most: number) {}

  offer(make: () => Item): void {
    if (this.count++ % this.stride !== 0 || this.kept.push(make()) <= this.most) return;
    this.kept = this.kept.filter((_, at) => at % 2 === 0);
    this.stride *= 2;
  }
}

/** Where a task reports, and how many rows of each fate. */
export interface Watch {
  accumulator: number;
  most: number;
}

export interface Arrival {
  input: number;
  row: Value[];
}

export type Testimony = [fate: ArrivalFate, count: number, sample: Arrival[]][];

export type Witness = (fate: ArrivalFate, row: Value[], input?: number) => void;

type Samples = Record<ArrivalFate, Thinned<Arrival>>;

/** The task reports them when it ends. */
function samplesOf({ onEnd, accumulatorUpdates }: RunningTask, { accumulator, most }: Watch): Samples {
  const [accepted, late, duplicate] = Array.from({ length: 3 }, () => new Thinned<Arrival>(most));
  const samples = { accepted, late, duplicate };
  onEnd.push(() => {
    const seen = Object.entries(samples).flatMap(([fate, { count, kept }]) => (count > 0 ? [[fate, count, kept]] : []));
    if (seen.length > 0) accumulatorUpdates.set(accumulator, seen);
  });
  return samples;
}

export function witnessOf(task: RunningTask, watch: Watch): Witness {
  const samples = samplesOf(task, watch);
  return (fate, row, input = 0) => samples[fate].offer(() => ({ input, row }));
}

function* witnessed(rows: Rows, samples: Samples, judged: number, lateMs: number): Rows {
  for (const batch of rows) {
    let row = 0;
    const arrival = (): Arrival => ({ input: 0, row: batch.row(row) });
    for (; row < batch.length; row++)
      (judged >= 0 && isPassed(batch.valueAt(judged, row), lateMs) ? samples.late : samples.accepted).offer(arrival);
    yield batch;
  }
}

const watchingInput = shippable(
  'stream.witness',
  ({ format, compute }: Computation, watch: Watch, judged: number, lateMs: number): Computation => ({
    format,
    compute(scope) {
      const samples = samplesOf(scope.task, watch);
      const parents = scope.parents().map((parent) => {
        return { ...parent, open: () => witnessed(parent.open() as Rows, samples, judged, lateMs) };
      });
      return compute({ ...scope, parents: () => parents });
    },
  }),
);

/** For an operator that combines rows before the shuffle, so that the step does not see them. `judged` may be -1. */
export const witnessing =
  (combine: Operator, watch: Watch, judged: number, lateMs: number): Operator =>
  (shape) =>
    watchingInput(combine(shape), watch, judged, lateMs);
