import { hasTrait } from '../../engine/events/traits.ts';
import type { TracedApplication } from '../model/application.ts';
import type { Rdd } from '../model/program.ts';

export const ADVICE_KINDS = [
  'recomputed',
  'cacheNeverRead',
  'groupByKey',
  'partitionerLost',
  'skew',
  'emptyPartitions',
  'tooManyPartitions',
  'largeCollect',
  'largeClosure',
  'driverVariable',
  'accumulatorTwice',
  'crossJoin',
  'filterNotPushed',
  'windowWithoutPartition',
  'udfBlocksPruning',
] as const;

export type AdviceKind = (typeof ADVICE_KINDS)[number];

export interface Advice {
  kind: AdviceKind;
  /** Null where the cause is outside the program, as in the shell. */
  line: number | null;
  title: string;
  /** What it cost in this run, as a sentence. */
  cost: string;
  remedy: string;
}

export type AdviceRule = (application: TracedApplication) => Iterable<Advice>;

/** Advice is only about RDDs that the user can change. */
export function isUsers(rdd: Rdd | undefined): rdd is Rdd {
  return rdd !== undefined && !hasTrait(rdd, 'internal');
}

export const usersRdds = ({ rdds }: TracedApplication): Rdd[] => [...rdds.values()].filter(isUsers);
