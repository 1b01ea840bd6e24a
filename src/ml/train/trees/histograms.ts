// The job behind each level of a tree: every row finds its open node, and is counted in that node's histograms.
import { pass } from '../../data/tasks.ts';
import { addTo } from '../../linalg/arrays.ts';
import type { BinnedBlock } from './bins.ts';
import { statsSize } from './splits.ts';

/** A tree in terms of bins. A leaf has a number, whose meaning is the caller's. */
export type Route = number | { column: number; goesLeft: Uint8Array; left: Route; right: Route };

/** `start` is where a row's bins begin. */
export function follow(route: Route, bins: Uint16Array, start: number): number {
  while (typeof route !== 'number') route = route.goesLeft[bins[start + route.column]] ? route.left : route.right;
  return route;
}

/** Where an open node's stats are in the result: its total first, and then the bins of each column that it tries. */
export interface Slot {
  total: number;
  columns: Int32Array;
  offsets: Int32Array;
}

export interface Level {
  /** For each tree that has open nodes. A leaf is a position in `slots`, or -1. */
  routes: Map<number, Route>;
  slots: Slot[];
  length: number;
  classes: number;
}

/** Counts each row of one tree's sample in its node's total, and then in its bin of each column. */
function countRows(block: BinnedBlock, tree: number, route: Route, level: Level, stats: Float64Array): void {
  const [{ rows, targets, weights, bins }, { slots, classes }] = [block, level];
  const sample = block.copies[tree];
  const width = statsSize(classes) | 0;
  const columnCount = (bins.length / rows) | 0;
  for (let row = 0, start = 0; row < rows; row++, start += columnCount) {
    const times = sample[row];
    const slot = times > 0 ? follow(route, bins, start) : -1;
    if (slot < 0) continue;
    const { total, columns, offsets } = slots[slot];
    const weight = times * weights[row];
    const target = targets[row];
    // A classifier's weight is counted under the row's class.
    const ofWeight = classes > 0 ? 1 + (target | 0) : 1;
    for (let k = -1; k < columns.length; k++) {
      const at = k < 0 ? total : offsets[k] + width * bins[start + columns[k]];
      stats[at] += times;
      stats[at + ofWeight] += weight;
      if (classes > 0) continue;
      stats[at + 2] += weight * target;
      stats[at + 3] += weight * target * target;
    }
  }
}

export const histograms = pass(
  'histograms',
  (block: BinnedBlock, level: Level) => {
    const stats = new Float64Array(level.length);
    for (const [tree, route] of level.routes) countRows(block, tree, route, level, stats);
    return stats;
  },
  addTo,
);
