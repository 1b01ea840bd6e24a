// RDDs that take the records of one parent partition one at a time.
import { errors } from '../../messages/en/errors/rdd.ts';
import { partitionSampler, poissonSampler, uniform, type Sampler } from '../../engine/random/samplers.ts';
import { KeyIndex } from '../keys/key-index.ts';
import type { Caller } from '../records/blame.ts';
import { computation, type Scope } from '../records/format.ts';
import type { LoopStep } from '../records/fuse.ts';
import type { Records } from '../records/records.ts';

export const openParent = (scope: Scope): Records => scope.parents()[0].open();

const through = (scope: Scope, step: LoopStep): Records => openParent(scope).through(step, scope.tap);

export const applyStep = computation('applyStep', through);

/** Pairs each record with a number: the partition's start, and then every `stride`th. */
export const numberRecords = computation(
  'numberRecords',
  (scope, caller: Caller, starts: number[] | null, stride: number) => {
    const start = starts ? starts[scope.partition] : scope.partition;
    if (start === undefined) throw new Error(errors.countFailed(caller.operation));
    let seen = 0;
    return through(scope, { operator: 'pairWith', fn: () => start + stride * seen++, caller });
  },
);

/** Keeps the records whose draw from [0, 1) falls in [low, high). With one seed, disjoint ranges share no record. */
export const keepDraws = computation('keepDraws', (scope, caller: Caller, seed: number, low: number, high: number) => {
  const random = uniform(BigInt(seed) + BigInt(scope.partition));
  const fn = (): boolean => {
    const draw = random();
    return draw >= low && draw < high;
  };
  return through(scope, { operator: 'filter', fn, caller });
});

/** A Map compares arrays and objects by identity, where keys are equal by value. */
function lookUpByKey(entries: Map<unknown, number>): (pair: [unknown, unknown]) => number | undefined {
  const index = new KeyIndex();
  const values: number[] = [];
  for (const [key, value] of entries) values[index.add(key)] = value;
  return (pair) => values[index.add(pair[0])];
}

/** Gives each record as many times as `copiesOf` says, which is at most once without replacement. */
function copying(caller: Caller, withReplacement: boolean, copiesOf: (record: never) => number): LoopStep {
  return withReplacement
    ? { operator: 'flatMap', fn: (record: never) => new Array(copiesOf(record)).fill(record), caller }
    : { operator: 'filter', fn: (record: never) => copiesOf(record) > 0, caller };
}

export const drawSample = computation(
  'drawSample',
  (scope, caller: Caller, seed: number, fraction: number, withReplacement: boolean) =>
    through(
      scope,
      copying(caller, withReplacement, partitionSampler(withReplacement, fraction, seed, scope.partition)),
    ),
);

/** As in Spark, the keys that have the same fraction draw their copies from one sequence. */
export const drawByKey = computation(
  'drawByKey',
  (scope, caller: Caller, seed: number, fractions: Map<unknown, number>, withReplacement: boolean) => {
    const own = BigInt(seed) + BigInt(scope.partition);
    const [random, fractionOf, samplers] = [uniform(own), lookUpByKey(fractions), new Map<number, Sampler>()];
    const copiesOf = (record: [unknown, unknown]): number => {
      const fraction = fractionOf(record);
      if (fraction === undefined) throw new Error(errors.noFraction(caller.operation));
      if (!withReplacement) return Number(random() < fraction);
      if (!samplers.has(fraction)) samplers.set(fraction, poissonSampler(fraction, own));
      return (samplers.get(fraction) as Sampler)();
    };
    return through(scope, copying(caller, withReplacement, copiesOf));
  },
);

/** Drops every record that equals an earlier one of its partition. */
export const keepFirsts = computation('keepFirsts', (scope, caller: Caller) => {
  const seen = new KeyIndex();
  return through(scope, { operator: 'filter', fn: (record: unknown) => seen.keys.length === seen.add(record), caller });
});
