import { area } from '../area.ts';
import { formatCount, plural } from '../quantities.ts';

/** The story of a record that the user follows: where it came from, where it went, and why. */
export const following = area('following', {
  tooLong: 'Its lineage is too long to show whole.',
  aRecord: 'a record',
  recordIn: (record: string, rdd: string) => `${record} in ${rdd}`,
  recordsIn: (records: number, partitions: number, rdd: string) =>
    `${plural(records, 'record')} in ${plural(partitions, 'partition')} of ${rdd}`,
  cameFrom: (records: string) => `It came from ${records}.`,
  startsIn: (partition: number, rdd: string) => `It starts in partition ${partition} of ${rdd}.`,
  became: (records: string) => `It became ${records}.`,
  dropped: (operation: string, isLater: boolean) => `${isLater ? 'Then ' : ''}${operation} made nothing from it.`,
  mayBeMore: (traced: number, records: number, partition: number, rdd: string) =>
    `There may be more: only ${formatCount(traced)} of the ${plural(records, 'record')} in partition ${partition} of ${rdd} are traced.`,
  opaque: (operation: string) =>
    `${operation} sees a whole partition, so each of its outputs is linked to the records it had just read.`,
  partitionOf: (partition: number, rdd: string) => `partition ${partition} of ${rdd}`,
  endToEnd: (operation: string, parent: string, partition: number) =>
    `${operation} lays its inputs’ partitions end to end, so ${parent} becomes partition ${partition}.`,
  grouped: (operation: string, parent: string, partition: number) =>
    `${operation} needs no shuffle: it puts all of ${parent} in partition ${partition}.`,
  paired: (operation: string, parents: string, partition: number) =>
    `${operation} pairs ${parents} in partition ${partition}.`,
  dealt: (operation: string, partition: number) =>
    `${operation} dealt it to partition ${partition}, whatever its value.`,
  shuffled: (partition: number) => `The shuffle sends it to partition ${partition}.`,
  sharedAnew: ' The query then shares the partitions out anew, by their sizes.',
  merged: (partition: number) => ` Small partitions are then merged, which puts it in P${partition}.`,
  hashed: (sum: string, target: number) => `${sum} = ${target}, so the shuffle sends it to partition ${target}.`,
  partitioned: (key: string, partition: number) => `The partitioner sends the key ${key} to partition ${partition}.`,
  above: (bound: string) => `above ${bound}`,
  atMost: (bound: string) => `at most ${bound}`,
  ranged: (key: string, limits: string[], target: number) =>
    `The key ${key} is ${limits.join(' and ') || 'in the only range'}, so the shuffle sends it to partition ${target}.`,
});
