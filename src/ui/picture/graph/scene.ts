// Turns a diagram at a moment into React Flow's nodes and edges, as plain data.
import { Position, type Edge, type Node } from '@xyflow/react';
import { activityAt } from '../../../trace/diagram/activity.ts';
import { describeCard, type Card, type Cell } from '../../../trace/diagram/card.ts';
import type { FoldNode, RddNode } from '../../../trace/diagram/diagram.ts';
import { describeBox, describeFold, type BoxLabel } from '../../../trace/diagram/labels.ts';
import { isDefinedBy } from '../../../trace/diagram/outline.ts';
import { rowTableOf, type RowTable } from '../../../trace/diagram/row-table.ts';
import { joinParts, plural, programLine } from '../../../trace/wording.ts';
import type { CardShape, NodePlace, Rect } from './layout.ts';
import { characterWidth, recordRoom } from './metrics.ts';
import { BIG_PARTITION } from './node-size.ts';
import type { Travel } from './travel.ts';
import { wiresOf, type WireContext, type Wires } from './wires.ts';

export interface DrawnCell extends Omit<Cell, 'records'> {
  rows: { index: number; text: string; aligned?: string; followed: boolean }[];
  /** Records that have no row. */
  more: number;
  /** The length of its size bar, from 0 to 1. */
  share: number | null;
  /** Whether a followed record is in it but has no row. */
  followed: boolean;
  /** The share of the travel time after which it fills. */
  arrival: number | null;
}

export type CardData = Omit<Card, 'cells'> &
  CardShape & {
    rdd: number;
    line: number | null;
    table: Pick<RowTable, 'header' | 'starts'> | null;
    cells: DrawnCell[];
  };
export type FoldData = { title: string; details: string[]; focus: number };
export type BoxData = Pick<BoxLabel, keyof BoxLabel>;
export type SceneNode = Node<CardData, 'rdd'> | Node<FoldData, 'fold'> | Node<BoxData, 'stage'>;
export type SceneEdge = Edge<Wires, 'wires'>;

export interface Scene {
  nodes: SceneNode[];
  edges: SceneEdge[];
}

/** Declared ahead of measuring, so that a node and its wires appear in the same frame. */
const HANDLES: Node['handles'] = [
  { type: 'target', position: Position.Left, x: 0, y: 0 },
  { type: 'source', position: Position.Right, x: 0, y: 0 },
];

function frame(id: string, { x, y, width, height }: Rect) {
  return { id, position: { x, y }, width, height, measured: { width, height }, handles: HANDLES };
}

export function buildScene(context: WireContext, travel: Travel | null): Scene {
  const { diagram, layout, now } = context;
  const activity = activityAt(diagram.application, now);
  const boxes = diagram.boxes.flatMap((box): SceneNode[] => {
    const data = describeBox(diagram, box, now);
    return data.state === 'future'
      ? []
      : [{ ...frame(box.id, layout.boxes.get(box.id)!), type: 'stage', data, zIndex: -1, focusable: false }];
  });
  const nodes = diagram.nodes
    .filter((node) => isDefinedBy(node, now))
    .map((node) => {
      const place = layout.nodes.get(node.id)!;
      return node.kind === 'fold'
        ? foldNode(node, place)
        : cardNode(context, node, describeCard(diagram, node, now, activity), travel);
    });
  const drawn = new Map(nodes.map((node) => [node.id, node]));
  const edges = diagram.links.flatMap((link): SceneEdge[] => {
    const [from, to] = [drawn.get(link.from), drawn.get(link.to)];
    if (!from || !to) return [];
    const idle = (node: SceneNode) => node.type === 'rdd' && node.data.mood !== 'active';
    const faded = link.input.shuffle === null ? idle(from) || idle(to) : to.type === 'rdd' && to.data.mood === 'unused';
    return [
      {
        id: link.id,
        source: link.from,
        target: link.to,
        type: 'wires',
        data: wiresOf(context, link, faded),
        domAttributes: { 'aria-hidden': true },
      },
    ];
  });
  return { nodes: [...boxes, ...nodes], edges };
}

function foldNode(node: FoldNode, place: NodePlace): SceneNode {
  const { title, details } = describeFold(node);
  const focus = node.nearest.id;
  return {
    ...frame(node.id, place),
    type: 'fold',
    data: { title, details, focus },
    ariaLabel: joinParts(title, ...details),
  };
}

function cardNode(
  { layout, following }: WireContext,
  { id, rdd }: RddNode,
  card: Card,
  travel: Travel | null,
): SceneNode {
  const place = layout.nodes.get(id)!;
  const followed = following?.records.get(rdd.id) ?? [];
  const { rows, isTable } = place;
  const table = isTable ? rowTableOf(rdd, Math.floor((recordRoom(place.width) + 0.5) / characterWidth())) : null;
  const cells = card.cells.map((cell, slot) => {
    const indexes = followed
      .filter(({ partition }) => partition >= cell.first && partition <= cell.last)
      .map(({ index }) => index);
    const leg = travel?.arrivals.get(`${id}/${slot}`);
    const drawn = drawCell(cell, place, new Set(indexes), travel && leg !== undefined ? leg / travel.legs : null);
    return table ? { ...drawn, rows: drawn.rows.map((row) => ({ ...row, aligned: table.align(row.text) })) } : drawn;
  });
  return {
    ...frame(id, place),
    type: 'rdd',
    data: {
      ...card,
      rdd: rdd.id,
      line: programLine(rdd.site),
      rows,
      isTable,
      table: table && { header: table.header, starts: table.starts },
      cells,
    },
    ariaLabel: joinParts(card.title, card.subtitle, rdd.partitions !== null && plural(rdd.partitions, 'partition')),
  };
}

function drawCell(
  { records, ...cell }: Cell,
  place: NodePlace,
  followed: Set<number>,
  arrival: number | null,
): DrawnCell {
  const count = Math.max(cell.count ?? 0, records.length);
  const room = count > place.rows ? Math.max(0, place.rows - 1) : place.rows;
  // Followed records take the rows of others, in their own order.
  const chosen = [...records.keys()]
    .sort((a, b) => Number(followed.has(b)) - Number(followed.has(a)))
    .slice(0, room)
    .sort((a, b) => a - b);
  const rows = chosen.map((index) => ({ index, text: records[index].slice(0, 200), followed: followed.has(index) }));
  const barred = (place.rows === 0 || place.largest > BIG_PARTITION) && cell.count !== null && place.largest > 0;
  return {
    ...cell,
    rows,
    more: place.rows > 0 ? count - rows.length : 0,
    share: barred ? Math.min(1, count / place.largest) : null,
    followed: cell.count !== null && followed.size > rows.filter((row) => row.followed).length,
    arrival,
  };
}

/** Keeps each unchanged node or edge identical from one scene to the next, so that React skips it. */
export function createRecycler<Item extends { id: string }>(): (items: Item[]) => Item[] {
  let previous = new Map<string, { item: Item; signature: string }>();
  return (items) => {
    const next: typeof previous = new Map();
    for (const item of items) {
      const signature = JSON.stringify(item);
      const old = previous.get(item.id);
      next.set(item.id, old?.signature === signature ? old : { item, signature });
    }
    previous = next;
    return [...next.values()].map(({ item }) => item);
  };
}
