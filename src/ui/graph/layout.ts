// Places nodes inside their stage boxes, then the boxes. A layout depends on sizes alone, never on the moment.
import { graphlib, layout as runDagre } from '@dagrejs/dagre';
import { groupBy, maxOf } from '../../trace/model.ts';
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
}

export interface LayoutInput {
  nodes: NodeSize[];
  links: { id: string; from: string; to: string; shuffle: boolean }[];
}

export interface Layout extends Size {
  nodes: Map<string, NodePlace>;
  boxes: Map<string, Rect>;
  /** For a link that passes other nodes, the two ends of a level stretch that is clear of them. */
  detours: Map<string, [Point, Point]>;
}

/** Room for a stage's title and its task count. */
const NARROWEST_BOX = 140;

export function cellHeight(rows: number): number {
  return SIZE.cellHeader + (rows > 0 ? rows * SIZE.row + 3 : 1);
}

function gapBetweenCells(rows: number): number {
  return rows > 0 ? SIZE.cellGap : 2;
}

/** From the top of the card. */
export function cellTop(rows: number, slot: number): number {
  return SIZE.cardHeader + slot * (cellHeight(rows) + gapBetweenCells(rows));
}

/** Where a slot's lines start and end. */
export function portY({ y, height, slots, rows }: NodePlace, slot: number): number {
  return slots ? y + cellTop(rows, slot) + cellHeight(rows) / 2 : y + height / 2;
}

function heightOf(slots: number | null, rows: number): number {
  if (slots === null) return SIZE.foldHeight;
  return cellTop(rows, slots) - (slots > 0 ? gapBetweenCells(rows) : 0) + SIZE.cardPadding;
}

interface Arrangement extends Size {
  corners: Map<string, Point>;
  detours: Layout['detours'];
}

function arrange(items: Map<string, Size>, links: LayoutInput['links'], gap: number): Arrangement {
  if (items.size === 1) {
    const [[id, { width, height }]] = items;
    return { width, height, corners: new Map([[id, { x: 0, y: 0 }]]), detours: new Map() };
  }
  const graph = new graphlib.Graph().setGraph({ rankdir: 'LR', ranksep: SIZE.laneGap, nodesep: gap, edgesep: 16 });
  // Dagre stacks what it is given from the bottom up, and the first parent belongs on top.
  for (const [id, { width, height }] of [...items].reverse()) graph.setNode(id, { width, height });
  for (const { from, to, shuffle } of links.toReversed()) {
    const width = Math.max(graph.edge(from, to)?.width ?? 0, shuffle ? SIZE.shuffleGap - SIZE.laneGap : 0);
    graph.setEdge(from, to, { width, height: width && 1, labelpos: 'c' });
  }
  runDagre(graph);
  const corners = new Map<string, Point>();
  for (const [id, { width, height }] of items)
    corners.set(id, { x: graph.node(id).x - width / 2, y: graph.node(id).y - height / 2 });
  const detours: Layout['detours'] = new Map();
  for (const { id, from, to } of links) {
    // Dagre gives a point in each gap and each column on the way.
    const points: Point[] = graph.edge(from, to).points;
    if (points.length < 5) continue;
    const { y } = points[points.length >> 1];
    detours.set(id, [
      { x: points[1].x + SIZE.laneGap, y },
      { x: points[points.length - 2].x - SIZE.laneGap, y },
    ]);
  }
  return { width: graph.graph().width ?? 0, height: graph.graph().height ?? 0, corners, detours };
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
      const least = boxed && members.length === 1 ? NARROWEST_BOX - 2 * SIZE.boxPadding : 0;
      places.set(id, {
        x: 0,
        y: 0,
        width: Math.max(width, least),
        height: heightOf(slots, rows),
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
  const between = links.map((link) => ({ ...link, from: groupOf.get(link.from)!, to: groupOf.get(link.to)! }));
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
    detours: outside.detours,
  };
  for (const [group, { corners, detours, inset, width, height }] of insides) {
    const corner = outside.corners.get(group)!;
    const shift = ({ x, y }: Point): Point => ({ x: corner.x + inset.x + x, y: corner.y + inset.y + y });
    if (!places.has(group)) layout.boxes.set(group, { ...corner, width, height });
    for (const [id, point] of corners) Object.assign(places.get(id)!, shift(point));
    for (const [id, [start, end]] of detours) layout.detours.set(id, [shift(start), shift(end)]);
  }
  return layout;
}
