// Which partitions a narrow dependency joins. A log does not say, but the RDD's class and the partition counts do.
import type { PartitionMapping } from '../../engine/events/schema.ts';
import { neighbourGroups } from '../../engine/lineage/coalesce.ts';
import { SAME_PARTITION } from '../../engine/lineage/partition-mapping.ts';
import { sumOf } from '../../trace/tallies.ts';

/** Past this, the lanes of a `coalesce` are left out. */
const MOST_GROUPED = 10_000;

/** Where data has no preferred place, Spark coalesces neighbours. */
function evenGroups(parent: number, child: number): PartitionMapping | null {
  if (parent > MOST_GROUPED || child > parent) return null;
  return { kind: 'groups', groups: neighbourGroups(parent, child) };
}

/** `kind` is the RDD's class and operation, since a name can replace the class. Null is a mapping that is not known. */
export function guessMappings(kind: string, partitions: number, parents: number[]): (PartitionMapping | null)[] {
  if (/cartesian/i.test(kind) && parents.length === 2 && parents[0] * parents[1] === partitions && partitions > 0) {
    return [
      { kind: 'cycle', stride: parents[1], length: parents[0] },
      { kind: 'cycle', stride: 1, length: parents[1] },
    ];
  }
  if (/union/i.test(kind) && parents.length > 1 && sumOf(parents, (own) => own) === partitions) {
    let end = 0;
    return parents.map((length) => ({ kind: 'offset', start: (end += length) - length, length }));
  }
  return parents.map((own) => {
    if (own === partitions) return SAME_PARTITION;
    return /coalesce/i.test(kind) ? evenGroups(own, partitions) : null;
  });
}
