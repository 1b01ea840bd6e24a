// The one shape of job behind every trainer: broadcast some state, run a task on each block, merge in a tree.
import './summaries.ts';
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { StepName } from '../../rdd/plan/call.ts';
import type { RDD } from '../../rdd/rdd.ts';

/** `merge` may change its first argument. */
export interface Pass<Part, State, Result> {
  /** What the picture calls it. */
  name: StepName;
  run(part: Part, state: State): Result;
  merge(a: Result, b: Result): Result;
}

const taken = new Set<StepName>();

/** Declares a pass, which travels to the executors by its name. */
export function pass<Part, State, Result>(
  name: StepName,
  run: (part: Part, state: State) => Result,
  merge: (a: Result, b: Result) => Result,
): Pass<Part, State, Result> {
  if (taken.has(name)) throw new Error(`Two passes are called ${name}.`);
  taken.add(name);
  const declared = { name, run, merge };
  registerNames('ml.pass', { [name]: declared });
  return declared;
}

const mergeSome = shippable(
  'ml.mergeSome',
  <Result>({ merge }: Pass<never, never, Result>) =>
    (a: Result | null, b: Result | null): Result | null =>
      a === null || b === null ? (a ?? b) : merge(a, b),
);

const takeIn = shippable(
  'ml.takeIn',
  <Part, State, Result>(work: Pass<Part, State, Result>, state: { value: State }) =>
    (merged: Result | null, part: Part): Result | null =>
      mergeSome(work)(merged, work.run(part, state.value)),
);

/** Null where there are no parts. Results merge in the order of their partitions, so a fault cannot change them. */
export async function runPass<Part, State, Result>(
  call: LibraryCall,
  parts: RDD<Part>,
  work: Pass<Part, State, Result>,
  state: State,
): Promise<Result | null> {
  const shared = state === null ? null : call.sc.broadcast(state);
  try {
    const seqOp = takeIn(work, shared ?? { value: state });
    return await call
      .step(parts, work.name)
      .treeAggregate<Part, (Result & {}) | null>(null, seqOp as never, mergeSome(work) as never);
  } finally {
    shared?.destroy();
  }
}

export const concatenate = <Item>(a: Item[], b: Item[]): Item[] => a.concat(b);
