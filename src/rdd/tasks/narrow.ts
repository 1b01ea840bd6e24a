// RDDs that take the records of one parent partition one at a time.
import { seededRandom } from '../../engine/random/seeded-random.ts';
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
    if (start === undefined) throw new Error(`The job that counts records for ${caller.operation} failed.`);
    let seen = 0;
    return through(scope, { operator: 'pairWith', fn: () => start + stride * seen++, caller });
  },
);

/** Keeps the records whose draw from [0, 1) falls in [low, high). With one seed, disjoint ranges share no record. */
export const keepDraws = computation('keepDraws', (scope, caller: Caller, seed: number, low: number, high: number) => {
  const random = seededRandom(seed, scope.partition);
  const fn = (): boolean => {
    const draw = random();
    return draw >= low && draw < high;
  };
  return through(scope, { operator: 'filter', fn, caller });
});

/** A Poisson draw: the number of arrivals in this much time. */
export function poisson(mean: number, random: () => number): number {
  let count = -1;
  for (let time = 0; time < mean; count++) time -= Math.log(1 - random());
  return Math.max(0, count);
}

/** A Map compares arrays and objects by identity, where keys are equal by value. */
function lookUpByKey(entries: Map<unknown, number>): (pair: [unknown, unknown]) => number | undefined {
  const index = new KeyIndex();
  const values: number[] = [];
  for (const [key, value] of entries) values[index.add(key)] = value;
  return (pair) => values[index.add(pair[0])];
}

/** Gives each record a random number of times, whose mean is the fraction; a Map has one for each key. */
export const drawCopies = computation(
  'drawCopies',
  (scope, caller: Caller, seed: number, fractions: number | Map<unknown, number>, withReplacement: boolean) => {
    const random = seededRandom(seed, scope.partition);
    const fractionOf = typeof fractions === 'number' ? () => fractions : lookUpByKey(fractions);
    const fn = (record: [unknown, unknown]): unknown[] => {
      const fraction = fractionOf(record);
      if (fraction === undefined) throw new Error(`${caller.operation} was given no fraction for this key.`);
      return new Array(withReplacement ? poisson(fraction, random) : Number(random() < fraction)).fill(record);
    };
    return through(scope, { operator: 'flatMap', fn, caller });
  },
);

/** Drops every record that equals an earlier one of its partition. */
export const keepFirsts = computation('keepFirsts', (scope, caller: Caller) => {
  const seen = new KeyIndex();
  return through(scope, { operator: 'filter', fn: (record: unknown) => seen.keys.length === seen.add(record), caller });
});
