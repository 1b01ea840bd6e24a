import type { Area } from '../catalogue.ts';

const noEffect = (obstacle: string): string => `A fault had no effect: ${obstacle}.`;

/** Breaking the cluster on purpose. */
export const faults = {
  killed: 'killed',
  noExecutor: ({ executor }: { executor: number }) => noEffect(`there is no executor ${executor}`),
  executorLimit: ({ limit }: { limit: number }) => noEffect(`the limit is ${limit} executors`),
  notCached: ({ rdd, partition }: { rdd: number; partition: number }) =>
    noEffect(`partition ${partition} of RDD ${rdd} is not cached`),
  noMapOutput: ({ shuffle, partition }: { shuffle: number; partition: number }) =>
    noEffect(`shuffle ${shuffle} has no map output ${partition}`),
} satisfies Area;
