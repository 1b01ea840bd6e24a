// Lays out a graph of several unconnected parts: each in columns, and the parts in rows, like words on a page.
import { groupBy, maxOf } from '../../../trace/tallies.ts';
import { arrangeInColumns, type Arrangement, type Arrow, type Block } from './columns.ts';
import { moved, movedLane, type Point, type Size } from './geometry.ts';

/** Between blocks, one above the other. It leaves room for the tags on their top edges. */
const BETWEEN = 16;
const BETWEEN_PARTS = 20;

/** Gives each block the id of one that stands for its whole part. */
function partFinder(arrows: readonly Arrow[]): (id: string) => string {
  const leaders = new Map<string, string>();
  const leaderOf = (id: string): string => (leaders.has(id) ? leaderOf(leaders.get(id)!) : id);
  for (const { from, to } of arrows) {
    if (leaderOf(from) !== leaderOf(to)) leaders.set(leaderOf(to), leaderOf(from));
  }
  return leaderOf;
}

/** A part goes under the one before it where their row is tall enough, or else beside it, or else on a new row. */
function flow(parts: readonly Size[], width: number): Point[] {
  const row = { top: 0, bottom: 0, right: -BETWEEN_PARTS };
  let under = { x: 0, y: Infinity };
  return parts.map((part) => {
    const beside = { x: row.right + BETWEEN_PARTS, y: row.top };
    let corner = under.y + part.height <= row.bottom && under.x + part.width <= width ? under : beside;
    if (corner.x > 0 && corner.x + part.width > width) {
      corner = { x: 0, y: row.bottom + BETWEEN };
      Object.assign(row, { top: corner.y, right: 0 });
    }
    row.right = Math.max(row.right, corner.x + part.width);
    row.bottom = Math.max(row.bottom, corner.y + part.height);
    under = { x: corner.x, y: corner.y + part.height + BETWEEN };
    return corner;
  });
}

/** `blocks` have sources before their readers. The result keeps within `room` if it can. */
export function arrange(blocks: readonly Block[], arrows: readonly Arrow[], room: Size): Arrangement {
  const partOf = partFinder(arrows);
  const arrowsOf = groupBy(arrows, ({ from }) => partOf(from));
  const spacing = { between: BETWEEN, tallest: room.height + BETWEEN };
  const parts = [...groupBy(blocks, ({ id }) => partOf(id))].map(([part, own]) =>
    arrangeInColumns(own, arrowsOf.get(part) ?? [], spacing),
  );
  const corners = flow(parts, room.width);
  return {
    width: maxOf(parts.keys(), (at) => corners[at].x + parts[at].width),
    height: maxOf(parts.keys(), (at) => corners[at].y + parts[at].height),
    places: new Map(parts.flatMap(({ places }, at) => [...places].map(([id, own]) => [id, moved(own, corners[at])]))),
    lanes: new Map(
      parts.flatMap(({ lanes }, at) =>
        [...lanes].map(([key, own]) => [key, own.map((lane) => movedLane(lane, corners[at]))]),
      ),
    ),
  };
}
