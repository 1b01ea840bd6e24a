import { area } from '../area.ts';

const noEffect = (obstacle: string): string => `A fault had no effect: ${obstacle}.`;

/** Breaking the cluster on purpose. */
export const faults = area('faults', {
  killed: 'killed',
  targetGone: noEffect('its target is gone, as the line that made it has changed. Remove it in Faults'),
  momentGone: noEffect('the job or task that it waits for is gone from the program. Remove it in Faults'),
  noExecutor: ({ executor }: { executor: number }) => noEffect(`there is no executor ${executor}`),
  executorLimit: ({ limit }: { limit: number }) => noEffect(`the limit is ${limit} executors`),
  notCached: ({ rdd, partition }: { rdd: number; partition: number }) =>
    noEffect(`partition ${partition} of RDD ${rdd} is not cached`),
  noMapOutput: ({ shuffle, partition }: { shuffle: number; partition: number }) =>
    noEffect(`shuffle ${shuffle} has no map output ${partition}`),
});
