import type { Application } from '../model/application.ts';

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

export type Rule = (application: Application) => Iterable<Advice>;
