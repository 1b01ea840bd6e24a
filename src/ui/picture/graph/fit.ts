// Chooses how many records to show and how far to zoom, so that the picture is whole where it can be and always legible.
import type { Viewport } from '@xyflow/react';
import { maxOf } from '../../../trace/tallies.ts';
import { layOut, type Layout, type LayoutInput, type Rect, type Size } from './layout.ts';
import { SIZE } from './metrics.ts';
import { BIG_PARTITION } from './node-size.ts';

export interface Pane extends Size {
  /** A picture that would be smaller than this scrolls instead. */
  smallestZoom: number;
}

/** Records of 8, 10 and 12 px: a frame in another page is read from close by, and a projection from far away. */
export const SMALLEST_ZOOM = { embed: 0.62, full: 0.75, present: 0.92 };
/** As a share of the smallest zoom. */
const SMALLEST_OVERVIEW = 2 / 3;
const LARGEST_ZOOM = 1.7;
const FEWEST_ROWS = 2;
/** Partitions this small are worth a little shrinking to show whole. */
const FEW_ROWS = 4;
/** The small map under a picture that scrolls. */
export const OVERVIEW = { width: 160, height: 34 };

/** Records are hidden behind "more" rather than shrunk below this. */
const comfortableZoom = (pane: Pane): number => Math.max(0.8, pane.smallestZoom + 0.03);

function zoomToFit(layout: Size, pane: Pane): number {
  return Math.min(
    LARGEST_ZOOM,
    (pane.width - 2 * SIZE.margin) / layout.width,
    (pane.height - 2 * SIZE.margin) / layout.height,
  );
}

export function overflows(layout: Size, pane: Pane): boolean {
  return zoomToFit(layout, pane) < pane.smallestZoom;
}

/** Whether a picture that overflows can still be made out when it is shown whole. */
export function hasOverview(layout: Size, pane: Pane): boolean {
  return zoomToFit(layout, pane) >= pane.smallestZoom * SMALLEST_OVERVIEW;
}

/** The layout with the widest records that fit the pane's width, and the most rows of them that fit its height. */
export function fitLayout(roomy: LayoutInput, pane: Pane): Layout {
  let high = maxOf(roomy.nodes, (node) => node.rows);
  const zoomForWidth = (layout: Layout) => (pane.width - 2 * SIZE.margin) / layout.width;
  let input = roomy;
  let full = layOut(input, high);
  if (zoomForWidth(full) < comfortableZoom(pane)) {
    input = { ...roomy, nodes: roomy.nodes.map((node) => ({ ...node, width: node.tightWidth })) };
    full = layOut(input, high);
  }
  const scrolls = zoomForWidth(full) < pane.smallestZoom;
  const zoom = scrolls ? comfortableZoom(pane) : Math.min(comfortableZoom(pane), zoomForWidth(full));
  const room = pane.height - 2 * SIZE.margin - (scrolls ? OVERVIEW.height : 0);
  const fits = (layout: Layout) => layout.height * zoom <= room;
  const isNearlyWhole = high <= FEW_ROWS && full.height * pane.smallestZoom <= room;
  if (fits(full) || isNearlyWhole || high <= FEWEST_ROWS) return full;
  let low = FEWEST_ROWS;
  let best = layOut(input, low);
  // One record says little about a big partition, so its size bar stands alone.
  if (!fits(best))
    return layOut(
      { ...input, nodes: input.nodes.map((node) => (node.largest > BIG_PARTITION ? { ...node, rows: 0 } : node)) },
      low,
    );
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const layout = layOut(input, middle);
    if (fits(layout)) [low, best] = [middle, layout];
    else high = middle;
  }
  return best;
}

/** A node to keep in sight, and how far across the pane it belongs, from 0 to 1. */
export interface Target {
  place: Rect;
  across: number;
}

/** Centres what fits. What does not is scrolled to `target`, or else to its start. */
export function fitViewport(layout: Size, pane: Pane, target: Target | undefined, whole: boolean): Viewport {
  const scrolls = !whole && overflows(layout, pane);
  const height = pane.height - (scrolls ? OVERVIEW.height : 0);
  const scrollingZoom = Math.min(
    comfortableZoom(pane),
    Math.max(pane.smallestZoom, (height - 2 * SIZE.margin) / layout.height),
  );
  const zoom = Math.max(0.02, scrolls ? scrollingZoom : zoomToFit(layout, pane));
  const offset = (room: number, length: number, wanted: number) => {
    const spare = room - length * zoom;
    return Math.round(spare >= 0 ? spare / 2 : Math.min(SIZE.margin, Math.max(spare - SIZE.margin, wanted)));
  };
  const { place, across } = target ?? { place: { x: 0, y: 0, width: 0, height: 0 }, across: 1 };
  return {
    zoom,
    x: offset(pane.width, layout.width, pane.width * across - (place.x + place.width / 2) * zoom),
    y: offset(height, layout.height, height / 2 - (place.y + place.height / 2) * zoom),
  };
}
