// Chooses how many records to show and how far to zoom, so that the picture is whole where it can be and always legible.
import type { Viewport } from '@xyflow/react';
import { maxOf } from '../../trace/model.ts';
import { layOut, type Layout, type LayoutInput, type Rect, type Size } from './layout.ts';
import { SIZE } from './metrics.ts';

/** Records are hidden behind "more" rather than shrunk below this. */
const COMFORTABLE_ZOOM = 0.8;
/** A picture that would be smaller than this scrolls instead. */
const SMALLEST_ZOOM = 0.62;
const LARGEST_ZOOM = 1.7;
const FEWEST_ROWS = 2;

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

/** The layout with the most rows of records that fits the pane's height. */
export function fitLayout(input: LayoutInput, pane: Size): Layout {
  let high = maxOf(input.nodes, (node) => node.rows);
  const full = layOut(input, high);
  const zoomForWidth = (pane.width - 2 * SIZE.margin) / full.width;
  const zoom = zoomForWidth < SMALLEST_ZOOM ? COMFORTABLE_ZOOM : Math.min(COMFORTABLE_ZOOM, zoomForWidth);
  const fits = (layout: Layout) => layout.height * zoom <= pane.height - 2 * SIZE.margin;
  if (fits(full) || high <= FEWEST_ROWS) return full;
  let low = FEWEST_ROWS;
  let best = layOut(input, low);
  while (fits(best) && high - low > 1) {
    const middle = (low + high) >> 1;
    const layout = layOut(input, middle);
    if (fits(layout)) [low, best] = [middle, layout];
    else high = middle;
  }
  return best;
}

/** Centres what fits. What does not is scrolled to `target`, or else to its start. */
export function fitViewport(layout: Size, pane: Size, target: Rect | undefined, whole: boolean): Viewport {
  const zoomForHeight = (pane.height - 2 * SIZE.margin) / layout.height;
  const scrolling = Math.min(COMFORTABLE_ZOOM, Math.max(SMALLEST_ZOOM, zoomForHeight));
  const zoom = Math.max(0.02, whole || !overflows(layout, pane) ? zoomToFit(layout, pane) : scrolling);
  const offset = (room: number, length: number, centre: number) => {
    const spare = room - length * zoom;
    return Math.round(
      spare >= 0 ? spare / 2 : Math.min(SIZE.margin, Math.max(spare - SIZE.margin, room / 2 - centre * zoom)),
    );
  };
  return {
    zoom,
    x: offset(pane.width, layout.width, target ? target.x + target.width / 2 : 0),
    y: offset(pane.height, layout.height, target ? target.y + target.height / 2 : 0),
  };
}
