// Where the chart's marks go. Lengths are in pixels, and `rem` scales them for presenting.
import { DAY, MINUTE, SECOND } from '../../../../trace/query/batches.ts';
import type { Chart, Point } from '../../../../trace/query/event-time.ts';
import type { Size } from '../../../kit/controls/use-size.ts';

/** In rem. */
const SIZES = { left: 6, right: 1.75, top: 1.5, bottom: 1.375, row: 1.875, tallestRow: 3.5, lane: 0.95, tick: 5.25 };
const [CHARACTER, POINT] = [0.5, 0.55];
const MOST_LANES_GIVEN_ROOM = 3;

const STEPS = [
  ...[0.001, 0.01, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((count) => count * MINUTE),
  ...[1, 2, 7, 14, 28, 91, 364].map((count) => count * DAY),
];

/** How many rows fit in a height, given their lanes. */
export const fitIn = (height: number, rem: number) => (lanes: number) => {
  const row = Math.max(SIZES.row, Math.min(lanes, MOST_LANES_GIVEN_ROOM) * SIZES.lane);
  return Math.max(1, Math.floor((height / rem - SIZES.top - SIZES.bottom) / row));
};

export interface Frame {
  left: number;
  right: number;
  top: number;
  bottom: number;
  rowHeight: number;
  rem: number;
  ticks: number[];
  /** A time outside the axis is at its edge. */
  x(ms: number): number;
}

export function frameOf({ rows, fromMs, toMs }: Chart, { width, height }: Size, rem: number): Frame {
  const [left, right, top] = [SIZES.left * rem, width - SIZES.right * rem, SIZES.top * rem];
  const rowHeight = Math.min(SIZES.tallestRow * rem, (height - top - SIZES.bottom * rem) / rows.length);
  const margin = (toMs - fromMs) * 0.03 || 2 * SECOND;
  const [from, to] = [fromMs - margin, toMs + margin];
  const least = ((to - from) * SIZES.tick * rem) / Math.max(rem, right - left);
  const step = STEPS.find((each) => each >= least) ?? Math.ceil(least / DAY) * DAY;
  const first = Math.ceil(from / step);
  return {
    left,
    right,
    top,
    bottom: top + rows.length * rowHeight,
    rowHeight,
    rem,
    ticks: Array.from({ length: Math.floor(to / step) - first + 1 }, (_, at) => (first + at) * step),
    x: (ms) => left + Math.max(0, Math.min(1, (ms - from) / (to - from))) * (right - left),
  };
}

export const widthOf = (text: string, rem: number): number =>
  [...text].reduce((sum, character) => sum + (character > '\u2e7f' ? 2 : 1), 0) * CHARACTER * rem;

export interface PlacedPoint {
  point: Point;
  x: number;
  /** From the top of its row. */
  y: number;
  text: string;
  /** Where its text goes. Null where there is no room for it. */
  side: 'left' | 'right' | null;
}

/** A point without a lane takes the lower of two levels when its neighbour is near. Texts go in the order given. */
export function placePoints(points: Point[], lanes: number, frame: Frame, textOf: (point: Point) => string) {
  const { rem, rowHeight, left, right } = frame;
  const radius = POINT * rem;
  const ends = [-Infinity, -Infinity];
  const levelled = points.map((point) => {
    const [x, text] = [frame.x(point.timeMs), textOf(point)];
    const level = point.lane ?? (x - radius > ends[0] || ends[0] <= ends[1] ? 0 : 1);
    ends[level] = x + radius + widthOf(text, rem);
    return { point, x, text, level };
  });
  const levels = points.some(({ lane }) => lane !== null) ? lanes : ends[1] > -Infinity ? 2 : 1;
  const taken = levelled.map(({ x, level }) => ({ level, from: x - radius, to: x + radius }));
  const claim = (level: number, from: number, to: number): boolean =>
    from >= left &&
    to <= right + rem &&
    !taken.some((other) => other.level === level && other.from < to && from < other.to) &&
    taken.push({ level, from, to }) > 0;
  const isCrowded = points.length * 3 * rem > levels * (right - left);
  const byWeight = levelled.toSorted(
    (a, b) => Number(a.point.fate === 'accepted') - Number(b.point.fate === 'accepted'),
  );
  const placed = byWeight.map(({ point, x, text, level }): PlacedPoint => {
    const room = isCrowded && point.fate === 'accepted' ? Infinity : widthOf(text, rem);
    const side = claim(level, x + radius, x + radius + room)
      ? 'right'
      : claim(level, x - radius - room, x - radius)
        ? 'left'
        : null;
    return { point, x, y: ((level + 0.5) / levels) * rowHeight, text, side };
  });
  // The weightiest are drawn last, and so on top.
  return placed.reverse();
}
