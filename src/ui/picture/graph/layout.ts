// Places cards inside their stage boxes, then the boxes. A layout depends on sizes alone, never on the moment.
import type { Diagram, Link } from '../../../trace/diagram/diagram.ts';
import { groupBy, maxOf } from '../../../trace/tallies.ts';
import { arrange } from '../drawing/arrange.ts';
import { arrowKey, type Arrangement, type Arrow, type Block } from '../drawing/columns.ts';
import { moved, movedLane, type Lane, type Point, type Rect, type Size } from '../drawing/geometry.ts';
import { gapFor, type NodeSize } from './node-size.ts';
import { linesIn } from './sheet.ts';
import { SIZE } from './sizes.ts';

export interface CardShape {
  /** How many partitions have a cell of their own, and the lines of records in each. */
  shown: number;
  cellLines: number;
  headerLines: number;
  /** Whether one more cell stands for the other partitions. */
  hasRest: boolean;
}

export type NodePlace = Rect & NodeSize & CardShape;

export interface Route {
  /** Lines are level up to `leave` and from `enter`, the edges of their two boxes. */
  leave: number;
  enter: number;
  lanes: Lane[];
}

export interface Layout extends Size {
  diagram: Diagram;
  nodes: Map<string, NodePlace>;
  boxes: Map<string, Rect>;
  routes: Map<string, Route>;
}

export interface LayoutOptions {
  partitions: number;
  lines: number;
  /** Whether a stage's branches stand one above the other, or else in one row. */
  stacks: boolean;
  /** Where unconnected parts begin a new row. */
  width: number;
}

/** Room for a stage's title, its task count and its time. */
const NARROWEST_BOX = 176;

export function cellHeight(lines: number): number {
  return SIZE.cellHeader + (lines > 0 ? lines * SIZE.line + 3 : 1);
}

export const linesInSlot = ({ shown, cellLines }: CardShape, slot: number): number => (slot < shown ? cellLines : 0);

/** From the top of the card. */
export function cellTop({ headerLines, cellLines }: CardShape, slot: number): number {
  return SIZE.cardHeader + headerLines * SIZE.line + slot * (cellHeight(cellLines) + SIZE.cellGap);
}

/** Where a slot's lines start and end. */
export function portY(place: NodePlace, slot: number): number {
  const { y, height, shown } = place;
  return shown > 0 ? y + cellTop(place, slot) + cellHeight(linesInSlot(place, slot)) / 2 : y + height / 2;
}

/** The cards of a box have equal cells, which keeps the lanes straight. */
function shapeCards(members: readonly NodeSize[], options: LayoutOptions): Omit<NodePlace, keyof Point>[] {
  const cellLines = Math.min(
    options.lines,
    maxOf(members, ({ lines }) => lines.all),
  );
  const headerLines = maxOf(members, ({ sheet }) => linesIn(sheet?.header ?? null));
  return members.map((size) => {
    const partitions = size.node.kind === 'rdd' ? (size.node.rdd.partitions ?? 0) : 0;
    const shown = Math.min(partitions, options.partitions);
    const shape = { shown, cellLines, headerLines, hasRest: partitions > shown };
    const cells = cellTop(shape, shown) + (shape.hasRest ? cellHeight(0) : -SIZE.cellGap);
    return { ...size, ...shape, height: size.node.kind === 'fold' ? SIZE.fold.height : cells + SIZE.cardPadding };
  });
}

/** Sources before their readers. The stages of a box may have run at any time, so no order is given. */
function inOrder(blocks: readonly Block[], arrows: readonly Arrow[]): Block[] {
  const ordered = new Set<string>();
  const seen = new Set<string>();
  const visit = (id: string): void => {
    if (seen.has(id)) return;
    seen.add(id);
    for (const { from, to } of arrows) if (to === id) visit(from);
    ordered.add(id);
  };
  for (const { id } of blocks) visit(id);
  return [...ordered].map((id) => blocks.find((block) => block.id === id)!);
}

/** Under the other cards of a box, for a line between one of them and the box's edge. */
function laneUnder(box: Rect, from: number, to: number): Lane[] {
  const y = box.y + box.height - SIZE.boxPadding / 2;
  return [
    [
      { x: from, y },
      { x: to, y },
    ],
  ];
}

export function layOut(diagram: Diagram, sizes: readonly NodeSize[], options: LayoutOptions): Layout {
  const groupOf = new Map(diagram.nodes.map(({ id, box }) => [id, box ?? id]));
  const isInner = ({ from, to }: Link) => groupOf.get(from) === groupOf.get(to);
  const arrowOf = (link: Link): Arrow => ({ from: link.from, to: link.to, gap: gapFor(diagram, link) });
  const between = (link: Link) => ({ ...arrowOf(link), from: groupOf.get(link.from)!, to: groupOf.get(link.to)! });

  const groups = [...groupBy(sizes, ({ node }) => groupOf.get(node.id)!)].map(([id, members]) => {
    const cards = shapeCards(members, options);
    const stages = diagram.boxes.find((box) => box.id === id)?.stages.length ?? 0;
    const inset = stages > 0 ? { x: SIZE.boxPadding, y: stages * SIZE.boxHeading + SIZE.boxTags } : { x: 0, y: 0 };
    const least = stages > 0 && cards.length === 1 ? NARROWEST_BOX - 2 * inset.x : 0;
    const inside: Arrangement = arrange(
      cards.map(({ node, width, height }) => ({ id: node.id, width: Math.max(least, width), height })),
      diagram.links.filter((link) => isInner(link) && groupOf.get(link.to) === id).map(arrowOf),
      { width: Infinity, height: options.stacks ? Infinity : 0 },
    );
    return { id, cards, inside, inset, width: inside.width + 2 * inset.x, height: inside.height + inset.y + inset.x };
  });
  const outer = diagram.links.filter((link) => !isInner(link)).map(between);
  const outside = arrange(inOrder(groups, outer), outer, { width: options.width, height: Infinity });

  const nodes = new Map<string, NodePlace>();
  const innerLanes = new Map<string, Lane[]>();
  for (const { id, cards, inside, inset } of groups) {
    const corner = moved(inset, outside.places.get(id)!);
    for (const card of cards) nodes.set(card.node.id, { ...card, ...moved(inside.places.get(card.node.id)!, corner) });
    for (const [key, lanes] of inside.lanes)
      innerLanes.set(
        key,
        lanes.map((lane) => movedLane(lane, corner)),
      );
  }

  function routeOf(link: Link): Route {
    const [source, target] = [nodes.get(link.from)!, nodes.get(link.to)!];
    const [start, end] = [source.x + source.width, target.x];
    if (isInner(link)) return { leave: start, enter: end, lanes: innerLanes.get(arrowKey(link))! };
    const [from, to] = [source, target].map(({ node }) => outside.places.get(groupOf.get(node.id)!)!);
    const isHidden = (card: NodePlace, side: number) =>
      [...nodes.values()].some(
        ({ node, x, y, height }) =>
          node.box === card.node.box &&
          node.box &&
          Math.sign(x - card.x) === side &&
          y < card.y + card.height &&
          card.y < y + height,
      );
    const [goesUnder, comesUnder] = [isHidden(source, 1), isHidden(target, -1)];
    return {
      leave: goesUnder ? start : from.x + from.width,
      enter: comesUnder ? end : to.x,
      lanes: [
        ...(goesUnder ? laneUnder(from, start + SIZE.laneGap, from.x + from.width) : []),
        ...outside.lanes.get(arrowKey(between(link)))!,
        ...(comesUnder ? laneUnder(to, to.x, end - SIZE.laneGap) : []),
      ],
    };
  }
  const routes = new Map(diagram.links.map((link) => [link.id, routeOf(link)]));
  return { diagram, width: outside.width, height: outside.height, nodes, boxes: outside.places, routes };
}
