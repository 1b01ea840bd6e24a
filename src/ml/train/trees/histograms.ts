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

export const histograms = pass(
  'histograms',
  ({ rows, targets, weights, bins, copies }: BinnedBlock, { routes, slots, length, classes }: Level) => {
    const [stats, width, columnCount] = [new Float64Array(length), statsSize(classes), bins.length / rows];
    const count = (at: number, times: number, weight: number, target: number): void => {
      stats[at] += times;
      if (classes) return void (stats[at + 1 + target] += weight);
      stats[at + 1] += weight;
      stats[at + 2] += weight * target;
      stats[at + 3] += weight * target * target;
    };
    for (const [tree, route] of routes) {
      const sample = copies[tree];
      for (let row = 0, start = 0; row < rows; row++, start += columnCount) {
        const times = sample[row];
        const slot = times > 0 ? follow(route, bins, start) : -1;
        if (slot < 0) continue;
        const { total, columns, offsets } = slots[slot];
        const weight = times * weights[row];
        const target = targets[row];
        count(total, times, weight, target);
        for (let k = 0; k < columns.length; k++)
          count(offsets[k] + width * bins[start + columns[k]], times, weight, target);
      }
    }
    return stats;
  },
  addTo,
);
