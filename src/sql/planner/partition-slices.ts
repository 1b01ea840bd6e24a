// From the measured sizes of shuffles to the slices of them that tasks read.
import { sliceStart } from '../../engine/lineage/layouts.ts';
import type { RuntimeConfig } from '../settings.ts';
import { sum } from './query-stages.ts';

/** Some reduce partitions, from all the map tasks or from a range of them. */
export interface Slice {
  reducers: number[];
  maps?: [start: number, end: number];
}

/** A part of a split partition that is smaller than this share of the target joins its neighbour. */
const SMALL_PART = 0.2;

export const medianOf = (sizes: number[]): number => {
  const sorted = sizes.toSorted((a, b) => a - b);
  return Math.max(1, (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2);
};

/** Cuts a series of sizes into runs that stay within the target, and gives where each begins and the last ends. */
function cut(sizes: number[], target: number, least: number): number[] {
  const [edges, filled] = [[0], [0]];
  sizes.forEach((size, at) => {
    const last = filled.length - 1;
    if (size > 0 && filled[last] > 0 && filled[last] >= least && filled[last] + size > target) {
      edges.push(at);
      filled.push(size);
    } else filled[last] += size;
  });
  if (edges.length > 1 && filled[filled.length - 1] < least) edges.pop();
  return [...edges, sizes.length];
}

const between = (edges: number[]): [number, number][] => edges.slice(1).map((end, at) => [edges[at], end]);
const evenEdges = (length: number, parts: number): number[] =>
  Array.from({ length: parts + 1 }, (_, at) => sliceStart(at, length, parts));
const numbersIn = ([start, end]: [number, number]): number[] =>
  Array.from({ length: end - start }, (_, at) => start + at);

/** Merges neighbouring partitions until each run is worth a task. `total` is the size of all that the stage reads. */
export function mergedRuns(sizes: number[], total: number, cores: number, conf: RuntimeConfig): number[][] {
  const least = conf.quantity('adaptive.coalescePartitions.minPartitionSize');
  const wanted = conf.flag('adaptive.coalescePartitions.parallelismFirst') ? cores : 1;
  const target = Math.max(least, Math.min(total / wanted, conf.quantity('adaptive.advisoryPartitionSizeInBytes')));
  return between(cut(sizes, target, least)).map(numbersIn);
}

/** For each partition, the ranges of map tasks that it is split into, if it is far larger than the others. */
export function skewedParts(blocks: number[][], conf: RuntimeConfig): (Slice['maps'][] | undefined)[] {
  const sizes = blocks.map(sum);
  const threshold = Math.max(
    conf.quantity('adaptive.skewJoin.skewedPartitionThresholdInBytes'),
    medianOf(sizes) * Number(conf.get('spark.sql.adaptive.skewJoin.skewedPartitionFactor')),
  );
  const usual = sizes.filter((size) => size <= threshold);
  const target = Math.max(conf.quantity('adaptive.advisoryPartitionSizeInBytes'), sum(usual) / usual.length || 0);
  return blocks.map((own, at) => {
    const parts = sizes[at] > threshold ? between(cut(own, target, SMALL_PART * target)) : [];
    return parts.length > 1 ? parts : undefined;
  });
}

/** About `wanted` slices, each of one map task's output if there are enough for that. */
export function localSlices(maps: number, reducers: number, wanted: number): Slice[] {
  if (wanted < maps)
    return between(evenEdges(maps, wanted)).map((range) => ({ reducers: numbersIn([0, reducers]), maps: range }));
  const shares = between(evenEdges(reducers, Math.floor(wanted / maps))).map(numbersIn);
  return numbersIn([0, maps]).flatMap((map) => shares.map((own): Slice => ({ reducers: own, maps: [map, map + 1] })));
}
