import { area } from '../area.ts';
import { formatBytes, plural } from '../quantities.ts';

/** The Storage tab. */
export const storage = area('storage', {
  empty: 'Cached partitions and shuffle output appear here.',
  nothingStored:
    'Nothing is stored. An RDD marked with cache() is kept here once a job computes it, as is each shuffle’s output.',
  storedData: 'Stored data',
  data: 'Data',
  keptAs: 'Kept as',
  size: 'Size',
  partitions: 'Partitions',
  memoryOf: (executor: number) => `Cache memory of executor ${executor}`,
  used: (bytes: number, budget: number) => `${formatBytes(bytes)} of ${formatBytes(budget)}`,
  shrinkHint: 'Leave every executor room for three quarters of what the fullest holds',
  shrink: 'Shrink memory',
  block: (partition: number, rdd: string) => `partition ${partition} of ${rdd}`,
  notYet: 'none until a job computes it',
  mapOutput: (partition: number, shuffle: number) => `map output ${partition} of shuffle ${shuffle}`,
  shuffle: (id: number) => `Shuffle ${id}`,
  outputOf: (records: number) => `map output, ${plural(records, 'record')}`,
  drop: (what: string) => `Drop ${what}`,
});
