// Places nodes inside their stage boxes, then the boxes. A layout depends on sizes alone, never on the moment.
import { graphlib, layout as runDagre } from '@dagrejs/dagre';
import { groupBy, maxOf } from '../../../trace/tallies.ts';
import { SIZE } from './metrics.ts';
import type { NodeSize } from './node-size.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rect = Point & Size;

export interface NodePlace extends Rect {
  slots: number | null;
  rows: number;
  largest: number;
  isTable: boolean;
}

export type CardShape = Pick<NodePlace, 'rows' | 'isTable'>;

export interface LayoutInput {
  nodes: NodeSize[];
  /** `gap` is the room that a link's lines need between its two nodes. */
  links: { id: string; from: string; to: string; gap: number }[];
}

export interface Layout extends Size {
  nodes: Map<string, NodePlace>;
  boxes: Map<string, Rect>;
  /** For a link that passes other nodes, the two ends of a level stretch that is clear of them. */
  detours: Map<string, [Point, Point]>;
}

/** Room for a stage's title and its task count. */
const NARROWEST_BOX = 140;
/** Between a detour and the nodes that it passes, whose badges stand above them. */
const CLEARANCE = { above: 12, below: 4 };

export function cellHeight(rows: number): number {
  return SIZE.cellHeader + (rows > 0 ? rows * SIZE.row + 3 : 1);
}

function gapBetweenCells(rows: number): number {
  return rows > 0 ? SIZE.cellGap : 2;
}

/** From the top of the card. */
export function cellTop({ rows, isTable }: CardShape, slot: number): number {
  return SIZE.cardHeader + (isTable ? SIZE.tableHeader : 0) + slot * (cellHeight(rows) + gapBetweenCells(rows));
}

/** Where a slot's lines start and end. */
export function portY(place: NodePlace, slot: number): number {
  const { y, height, slots, rows } = place;
  return slots ? y + cellTop(place, slot) + cellHeight(rows) / 2 : y + height / 2;
}

function heightOf(slots: number | null, shape: CardShape): number {
  if (slots === null) return SIZE.foldHeight;
  return cellTop(shape, slots) - (slots > 0 ? gapBetweenCells(shape.rows) : 0) + SIZE.cardPadding;
}

interface Arrangement extends Size {
  corners: Map<string, Point>;
}

function arrange(items: Map<string, Size>, links: LayoutInput['links'], nodesep: number): Arrangement {
  if (items.size === 1) {
    const [[id, { width, height }]] = items;
    return { width, height, corners: new Map([[id, { x: 0, y: 0 }]]) };
  }
  const graph = new graphlib.Graph().setGraph({
    rankdir: 'LR',
    ranksep: SIZE.laneGap,
    rankalign: 'top',
    nodesep,
    edgesep: 16,
  });
  // Dagre stacks what it is given from the bottom up, and the first parent belongs on top.
  for (const [id, { width, height }] of [...items].reverse()) graph.setNode(id, { width, height });
  for (const { from, to, gap } of links.toReversed()) {
    const width = Math.max(graph.edge(from, to)?.width ?? 0, gap - SIZE.laneGap);
    graph.setEdge(from, to, { width, height: width && 1, labelpos: 'c' });
  }
  runDagre(graph);
  const corners = new Map<string, Point>();
  for (const [id, { width, height }] of items)
    corners.set(id, { x: graph.node(id).x - width / 2, y: graph.node(id).y - height / 2 });
  return { width: graph.graph().width ?? 0, height: graph.graph().height ?? 0, corners };
}

/** A way round the nodes that stand between two others, if any would hide the lines that join them. */
function detourOf(from: Rect, to: Rect, all: readonly Rect[]): [Point, Point] | null {
  const between = all.filter(({ x, width }) => x > from.x + from.width && x + width < to.x);
  const [start, end] = [from, to].map(({ y, height }) => y + height / 2);
  const covers = (node: Rect, y: number) => y > node.y - CLEARANCE.above && y < node.y + node.height;
  const directY = ({ x, width }: Rect) =>
    start + ((end - start) * (x + width / 2 - from.x - from.width)) / (to.x - from.x - from.width);
  const obstacles = between.filter((node) => covers(node, directY(node)));
  if (obstacles.length === 0) return null;
  const above = Math.min(...obstacles.map(({ y }) => y)) - CLEARANCE.above;
  const below = maxOf(obstacles, ({ y, height }) => y + height) + CLEARANCE.below;
  const y = start + end < above + below ? above : below;
  return [
    { x: Math.min(...obstacles.map(({ x }) => x)), y },
    { x: maxOf(obstacles, ({ x, width }) => x + width), y },
  ];
}

/** Lays a diagram out with at most `mostRows` records showing in each partition. */
export function layOut({ nodes, links }: LayoutInput, mostRows: number): Layout {
  const groups = groupBy(nodes, (node) => node.box ?? node.id);
  const groupOf = new Map(nodes.map((node) => [node.id, node.box ?? node.id]));
  const places = new Map<string, NodePlace>();
  const insides = new Map<string, Arrangement & { inset: Point }>();
  for (const [group, members] of groups) {
    const boxed = members[0].box !== null;
    for (const { id, width, slots, largest } of members) {
      // Equal cells keep the lanes straight.
      const rows = Math.min(
        mostRows,
        maxOf(members, (other) => (other.slots === slots ? other.rows : 0)),
      );
      const isTable = rows > 0 && members.some((other) => other.isTable);
      const least = boxed && members.length === 1 ? NARROWEST_BOX - 2 * SIZE.boxPadding : 0;
      places.set(id, {
        x: 0,
        y: 0,
        width: Math.max(width, least),
        height: heightOf(slots, { rows, isTable }),
        isTable,
        slots,
        rows,
        largest,
      });
    }
    const own = links.filter(({ from, to }) => groupOf.get(from) === group && groupOf.get(to) === group);
    const inside = arrange(new Map(members.map(({ id }) => [id, places.get(id)!])), own, 20);
    const inset = boxed ? { x: SIZE.boxPadding, y: SIZE.boxHeader } : { x: 0, y: SIZE.boxPadding };
    insides.set(group, {
      ...inside,
      inset,
      width: inside.width + 2 * inset.x,
      height: inside.height + inset.y + SIZE.boxPadding,
    });
  }
  // Boxes are stacked in the order of the nodes that feed them, so that their lines need not cross.
  const levelOf = (id: string) => insides.get(groupOf.get(id)!)!.corners.get(id)!.y;
  const between = [...groupBy(links, ({ from }) => groupOf.get(from)).values()]
    .flatMap((own) => own.sort((a, b) => levelOf(a.from) - levelOf(b.from)))
    .map((link) => ({ ...link, from: groupOf.get(link.from)!, to: groupOf.get(link.to)! }));
  const outside = arrange(
    insides,
    between.filter(({ from, to }) => from !== to),
    14,
  );

  const layout: Layout = {
    width: outside.width,
    height: outside.height,
    nodes: places,
    boxes: new Map(),
    detours: new Map(),
  };
  for (const [group, { corners, inset, width, height }] of insides) {
    const corner = outside.corners.get(group)!;
    if (!places.has(group)) layout.boxes.set(group, { ...corner, width, height });
    for (const [id, { x, y }] of corners)
      Object.assign(places.get(id)!, { x: corner.x + inset.x + x, y: corner.y + inset.y + y });
  }
  for (const { id, from, to } of links) {
    const detour = detourOf(places.get(from)!, places.get(to)!, [...places.values()]);
    if (detour) layout.detours.set(id, detour);
  }
  return layout;
}
