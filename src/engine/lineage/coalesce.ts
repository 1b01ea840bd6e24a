import { JavaRandom } from '../random/java-random.ts';
import { sliceStart } from './layouts.ts';
import type { Layout } from './rdd-node.ts';

/**
 * Merges partitions into at most `wanted` groups. `located[p]` says that partition p already sits somewhere
 * (cached or shuffled): Spark then balances the groups with a fixed seed instead of merging neighbours.
 */
export function coalesceLayout(located: readonly boolean[], wanted: number): Layout {
  const count = Math.min(located.length, wanted);
  const groups = located.includes(true) ? balancedGroups(located, count) : neighbourGroups(located.length, count);
  return { partitions: count, mappings: [{ kind: 'groups', groups }] };
}

export function neighbourGroups(partitions: number, count: number): number[][] {
  return Array.from({ length: count }, (_, group) => {
    const start = sliceStart(group, partitions, count);
    return Array.from({ length: sliceStart(group + 1, partitions, count) - start }, (_, offset) => start + offset);
  });
}

const SPARK_SEED = 7919n;

/** Spark's locality-aware grouping, for the one host that a local master has. */
function balancedGroups(located: readonly boolean[], count: number): number[][] {
  const random = new JavaRandom(SPARK_SEED);
  const all = [...located.keys()];
  const local = all.filter((partition) => located[partition]);
  const unplaced = new Set([...local, ...all]);
  const groups = Array.from({ length: count }, (_, group) => {
    const seed = local[group === 0 ? 0 : random.nextInt(local.length)];
    return unplaced.delete(seed) ? [seed] : [];
  });
  const queue = [...unplaced];
  for (const group of groups) if (group.length === 0) group.push(...queue.splice(0, 1));

  const slack = Math.floor(0.1 * located.length);
  for (const partition of queue.sort((a, b) => a - b)) {
    const [first, second] = [groups[random.nextInt(count)], groups[random.nextInt(count)]];
    const drawn = first.length < second.length ? first : second;
    const smallest = groups.reduce((best, group) => (group.length < best.length ? group : best));
    (!located[partition] || drawn.length + slack <= smallest.length ? drawn : smallest).push(partition);
  }
  return groups;
}
