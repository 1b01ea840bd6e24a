// Chooses how many records to show and how far to zoom, so that the picture is whole where it can be and always legible.
import type { Viewport } from '@xyflow/react';
import { maxOf } from '../../trace/model.ts';
import { layOut, type Layout, type LayoutInput, type Rect, type Size } from './layout.ts';
import { SIZE } from './metrics.ts';
import { BIG_PARTITION } from './node-size.ts';

/** Records are hidden behind "more" rather than shrunk below this. */
const COMFORTABLE_ZOOM = 0.8;
/** A picture that would be smaller than this scrolls instead. */
const SMALLEST_ZOOM = 0.62;
const LARGEST_ZOOM = 1.7;
const FEWEST_ROWS = 2;
/** Partitions this small are worth a little shrinking to show whole. */
const FEW_ROWS = 4;
const ZOOM_FOR_FEW_ROWS = 0.68;
/** The small map under a picture that scrolls. */
export const OVERVIEW = { width: 160, height: 34 };

export function zoomToFit(layout: Size, pane: Size): number {
  return Math.min(
    LARGEST_ZOOM,
    (pane.width - 2 * SIZE.margin) / layout.width,
    (pane.height - 2 * SIZE.margin) / layout.height,
  );
}

export function overflows(layout: Size, pane: Size): boolean {
  return zoomToFit(layout, pane) < SMALLEST_ZOOM;
}

/** The layout with the widest records that fit the pane's width, and the most rows of them that fit its height. */
export function fitLayout(roomy: LayoutInput, pane: Size): Layout {
  let high = maxOf(roomy.nodes, (node) => node.rows);
  const zoomForWidth = (layout: Layout) => (pane.width - 2 * SIZE.margin) / layout.width;
  let input = roomy;
  let full = layOut(input, high);
  if (zoomForWidth(full) < COMFORTABLE_ZOOM) {
    input = { ...roomy, nodes: roomy.nodes.map((node) => ({ ...node, width: node.tightWidth })) };
    full = layOut(input, high);
  }
  const scrolls = zoomForWidth(full) < SMALLEST_ZOOM;
  const zoom = scrolls ? COMFORTABLE_ZOOM : Math.min(COMFORTABLE_ZOOM, zoomForWidth(full));
  const room = pane.height - 2 * SIZE.margin - (scrolls ? OVERVIEW.height : 0);
  const fits = (layout: Layout) => layout.height * zoom <= room;
  const isNearlyWhole = high <= FEW_ROWS && full.height * ZOOM_FOR_FEW_ROWS <= room;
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
export function fitViewport(layout: Size, pane: Size, target: Target | undefined, whole: boolean): Viewport {
  const scrolls = !whole && overflows(layout, pane);
  const height = pane.height - (scrolls ? OVERVIEW.height : 0);
  const scrollingZoom = Math.min(COMFORTABLE_ZOOM, Math.max(SMALLEST_ZOOM, (height - 2 * SIZE.margin) / layout.height));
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
