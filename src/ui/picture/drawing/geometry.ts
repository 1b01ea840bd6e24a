export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

/** A level stretch of a line, from left to right, that is clear of every box. */
export type Lane = [Point, Point];

export const moved = <Place extends Point>(place: Place, by: Point): Place => ({
  ...place,
  x: place.x + by.x,
  y: place.y + by.y,
});

export const movedLane = ([start, end]: Lane, by: Point): Lane => [moved(start, by), moved(end, by)];

export const fitsIn = (size: Size, room: Size): boolean => size.width <= room.width && size.height <= room.height;

/** An SVG path that is level along each lane, and bends only between them. */
export function curve(from: Point, to: Point, lanes: readonly Lane[] = []): string {
  const bend = (a: Point, b: Point) => `C${(a.x + b.x) / 2} ${a.y} ${(a.x + b.x) / 2} ${b.y} ${b.x} ${b.y}`;
  const along = lanes.map(([start, end], index) => `${bend(lanes[index - 1]?.[1] ?? from, start)}H${end.x}`);
  return `M${from.x} ${from.y}${along.join('')}${bend(lanes.at(-1)?.[1] ?? from, to)}`;
}

/** The point of one bend that is `t` of the way along it. */
export function pointOnBend(from: Point, to: Point, t: number): Point {
  const across = 1.5 * t * (1 - t) + t ** 3;
  return { x: from.x + (to.x - from.x) * across, y: from.y + (to.y - from.y) * t * t * (3 - 2 * t) };
}
