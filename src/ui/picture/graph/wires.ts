// The lines between nodes: lanes for narrow dependencies, and crossing curves for shuffles.
import type { Diagram, DiagramNode, Link } from '../../../trace/diagram/diagram.ts';
import {
  laneFlows,
  loggedShuffleBytes,
  recordsInShuffle,
  shuffleFlows,
  type Flow,
} from '../../../trace/diagram/flows.ts';
import { slotOf } from '../../../trace/diagram/slots.ts';
import { followedHops, type Following } from '../../../trace/follow.ts';
import type { Moment } from '../../../trace/model/moment.ts';
import { maxOf } from '../../../trace/tallies.ts';
import type { RecordLineage } from '../../../trace/record-lineage.ts';
import { compactCount, formatBytes } from '../../../trace/wording.ts';
import { portY, type Layout, type Point } from './layout.ts';
import { SIZE } from './metrics.ts';

const MOST_COUNTED_WIRES = 9;
const WIDEST_WIRE = 7;
const COUNT_STOPS = [0.37, 0.28, 0.63, 0.72, 0.5, 0.18, 0.82];
const COUNT_SIZE = 17;
const LABEL_HEIGHT = 36;

export interface Wire {
  path: string;
  width: number;
  state: 'planned' | 'used' | 'lost' | 'followed';
  count?: Point & { text: string };
}

export type Wires = {
  kind: 'lane' | 'shuffle' | 'broadcast' | 'cut';
  faded: boolean;
  wires: Wire[];
  label?: Point & { text: string | null };
};

export function curve(from: Point, to: Point, detour?: [Point, Point]): string {
  const bend = (a: Point, b: Point) => `C${(a.x + b.x) / 2} ${a.y} ${(a.x + b.x) / 2} ${b.y} ${b.x} ${b.y}`;
  const rest = detour ? `${bend(from, detour[0])}H${detour[1].x}${bend(detour[1], to)}` : bend(from, to);
  return `M${from.x} ${from.y}${rest}`;
}

function pointOnCurve(from: Point, to: Point, t: number): Point {
  const across = 1.5 * t * (1 - t) + t ** 3;
  return { x: from.x + (to.x - from.x) * across, y: from.y + (to.y - from.y) * t * t * (3 - 2 * t) };
}

/** Puts each count at the first stop on its line that is clear of the counts before it. */
function createCountPlacer(nearEnd: boolean): (from: Point, to: Point) => Point {
  const taken: Point[] = [];
  const isClear = ({ x, y }: Point) => taken.every((other) => Math.hypot(other.x - x, other.y - y) >= COUNT_SIZE);
  return (from, to) => {
    const stops = COUNT_STOPS.map((t) => pointOnCurve(from, to, nearEnd ? 1 - t : t));
    const point = stops.find(isClear) ?? stops[0];
    taken.push(point);
    return point;
  };
}

export interface WireContext {
  diagram: Diagram;
  layout: Layout;
  nodes: Map<string, DiagramNode>;
  now: Moment;
  following: Following | null;
  lineage: RecordLineage;
}

export function flowsOf({ diagram, nodes, now }: WireContext, { from, to, input }: Link): Flow[] {
  const [parent, child] = [nodes.get(from)!, nodes.get(to)!];
  const plain = (own: number, other: number): Flow => ({ from: own, to: other, records: null, lost: false });
  if (parent.kind === 'fold' || child.kind === 'fold' || !parent.rdd.partitions || !child.rdd.partitions) {
    const slots = (node: DiagramNode) =>
      node.kind === 'rdd' && node.rdd.partitions ? slotOf(node.rdd, node.rdd.partitions - 1) + 1 : 1;
    return Array.from({ length: slots(parent) * slots(child) }, (_, index) =>
      plain(index % slots(parent), index % slots(child)),
    );
  }
  return input.shuffle === null
    ? laneFlows(input, child.rdd)
    : shuffleFlows(diagram.application, input, child.rdd, now);
}

/** The two ends of a line between slots: on the edges of their cells. */
export function endsOf({ layout }: WireContext, link: Link, from: number, to: number): [Point, Point] {
  const [parent, child] = [layout.nodes.get(link.from)!, layout.nodes.get(link.to)!];
  return [
    { x: parent.x + parent.width, y: portY(parent, from) },
    { x: child.x, y: portY(child, to) },
  ];
}

/** The parent's partitions meet at the driver, which sends them all to each of the child's. */
function broadcastWires(context: WireContext, link: Link, faded: boolean): Wires {
  const { layout, nodes } = context;
  const source = layout.nodes.get(link.from)!;
  const box = layout.boxes.get(nodes.get(link.from)?.box ?? '') ?? source;
  const hub = {
    x: box.x + box.width + SIZE.shuffleGap / 2,
    y: (portY(source, 0) + portY(source, (source.slots || 1) - 1)) / 2,
  };
  const paths = flowsOf(context, link).flatMap(({ from, to }) => {
    const [start, end] = endsOf(context, link, from, to);
    return [curve(start, hub), curve(hub, end, layout.detours.get(link.id))];
  });
  const wires = [...new Set(paths)].map((path): Wire => ({ path, width: 2.5, state: 'used' }));
  return { kind: 'broadcast', faded, wires, label: { x: hub.x, y: hub.y - COUNT_SIZE / 2, text: null } };
}

export function wiresOf(context: WireContext, link: Link, faded: boolean): Wires {
  if (link.input.isBroadcast) return broadcastWires(context, link, faded);
  const { diagram, layout, nodes, now, following, lineage } = context;
  const { shuffle, parent } = link.input;
  const child = nodes.get(link.to)!;
  const folded = child.kind === 'fold' || nodes.get(link.from)?.kind === 'fold';
  const flows = flowsOf(context, link);
  const hops = following && child.kind === 'rdd' ? followedHops(lineage, following, parent.id, child.rdd.id) : [];
  const followed = new Set(
    hops.map(([from, to]) => child.kind === 'rdd' && `${slotOf(parent, from)}>${slotOf(child.rdd, to)}`),
  );
  const total = recordsInShuffle(diagram.application, shuffle, now);
  const bytes = loggedShuffleBytes(diagram.application, shuffle, now);
  const heaviest = Math.max(
    4,
    maxOf(flows, (flow) => flow.records ?? 0),
  );
  const widest = Math.min(WIDEST_WIRE, Math.max(1.2, 70 / flows.length));
  const detour = layout.detours.get(link.id);
  const counted =
    !detour &&
    (layout.nodes.get(link.from)?.rows ?? 0) > 1 &&
    (layout.nodes.get(link.from)?.slots ?? 0) * (layout.nodes.get(link.to)?.slots ?? 0) <= MOST_COUNTED_WIRES;

  const placeCount = createCountPlacer(shufflesFrom(diagram, link).length > 1);
  const wires = flows.map(({ from, to, records, lost }): Wire => {
    const ends = endsOf(context, link, from, to);
    const planned = shuffle !== null && (folded || bytes !== null ? total === null : records === null);
    const state = followed.has(`${from}>${to}`) ? 'followed' : lost ? 'lost' : planned ? 'planned' : 'used';
    const width =
      records === null ? Math.min(widest, 2) : Math.max(Math.min(1.4, widest / 3), (widest * records) / heaviest);
    const count =
      counted && records !== null && records < 1000 ? { ...placeCount(...ends), text: String(records) } : undefined;
    return { path: curve(...ends, detour), width: state === 'followed' ? Math.max(3, width) : width, state, count };
  });
  wires.sort((a, b) => Number(a.state === 'followed') - Number(b.state === 'followed'));

  const checkpointedAt = child.kind === 'rdd' ? child.rdd.checkpointedAt : null;
  const kind = checkpointedAt !== null && checkpointedAt <= now ? 'cut' : shuffle === null ? 'lane' : 'shuffle';
  if (shuffle === null) return { kind, faded, wires };
  const records = total === null ? null : `${compactCount(total)} record${total === 1 ? '' : 's'}`;
  const text = folded ? null : bytes === null ? records : formatBytes(bytes);
  return { kind, faded, wires, label: { ...labelPoint(context, link), text } };
}

/** The shuffles that start at the same node as this link. */
function shufflesFrom({ links }: Diagram, { from }: Link): Link[] {
  return links.filter((other) => other.from === from && other.input.shuffle !== null);
}

/** Shuffles that leave one node part only towards their ends, so each one's label stands there, on its outer side. */
function labelAtEnd({ diagram, layout, nodes }: WireContext, link: Link): Point {
  const [source, target] = [layout.nodes.get(link.from)!, layout.nodes.get(link.to)!];
  const box = layout.boxes.get(nodes.get(link.to)?.box ?? '') ?? target;
  const twinsBefore = shufflesFrom(diagram, link)
    .filter(({ to }) => to === link.to)
    .indexOf(link);
  const falls = target.y + target.height / 2 > source.y + source.height / 2 + SIZE.cardHeader;
  const isBelow = falls !== (twinsBefore % 2 === 1);
  const y = isBelow ? target.y + target.height - LABEL_HEIGHT / 2 : target.y;
  return { x: box.x - SIZE.shuffleGap / 2, y };
}

/** In the gap after the map stage, on the side that the lines bend away from. */
function labelPoint(context: WireContext, link: Link): Point {
  const { diagram, layout, nodes } = context;
  if (shufflesFrom(diagram, link).length > 1) return labelAtEnd(context, link);
  const [source, target] = [layout.nodes.get(link.from)!, layout.nodes.get(link.to)!];
  const box = layout.boxes.get(nodes.get(link.from)?.box ?? '') ?? source;
  const x = box.x + box.width + SIZE.shuffleGap / 2;
  const rises = target.y + SIZE.cardHeader < source.y && target.y + target.height < source.y + source.height;
  if (rises) return { x, y: source.y + source.height - LABEL_HEIGHT / 2 };
  // Lines fan out on both sides of a short source, so the label goes above the highest.
  const top = target.height > source.height ? Math.min(source.y, target.y) : source.y;
  return { x, y: top - (source.slots === null ? 8 : 0) };
}
