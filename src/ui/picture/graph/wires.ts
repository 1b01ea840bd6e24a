// The lines between cards: lanes for narrow dependencies, and crossing curves for shuffles.
import { common } from '../../../messages/en/common.ts';
import type { Link } from '../../../trace/diagram/diagram.ts';
import {
  everyPair,
  laneFlows,
  loggedShuffleBytes,
  recordsInShuffle,
  shuffleFlows,
  type Flow,
} from '../../../trace/diagram/flows.ts';
import { slotCount, slotOf } from '../../../trace/diagram/slots.ts';
import { followedHops } from '../../../trace/follow.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { compactCount, formatBytes } from '../../../trace/wording.ts';
import { curve, pointOnBend, type Point } from '../drawing/geometry.ts';
import { textWidth } from '../drawing/text.ts';
import { portY } from './layout.ts';
import type { Scene } from './scene.ts';
import { SIZE } from './sizes.ts';

const MOST_COUNTED_WIRES = 9;
const WIDEST_WIRE = 7;
const COUNT_STOPS = [0.37, 0.28, 0.63, 0.72, 0.5, 0.18, 0.82];
const COUNT_SIZE = 19;

export interface Wire {
  path: string;
  width: number;
  state: 'planned' | 'used' | 'lost' | 'followed';
  count?: Point & { text: string };
}

export interface Wires {
  kind: 'lane' | 'shuffle' | 'broadcast' | 'cut';
  faded: boolean;
  wires: Wire[];
  label?: Point & { text: string | null };
}

export function flowsOf({ layout, slots, now }: Scene, { from, to, input }: Link): Flow[] {
  const [parent, child] = [slots.get(from)!, slots.get(to)!];
  if (input.isBroadcast || parent.partitions === 0 || child.partitions === 0) return everyPair(parent, child).flat();
  if (input.shuffle === null) return laneFlows(input, parent, child);
  return shuffleFlows(layout.diagram.application, input, parent, child, now);
}

/** Where a line between two slots leaves its box, and where it enters the other's. */
function endsOf({ layout }: Scene, link: Link, { from, to }: Flow): [Point, Point] {
  const { leave, enter } = layout.routes.get(link.id)!;
  return [
    { x: leave, y: portY(layout.nodes.get(link.from)!, from) },
    { x: enter, y: portY(layout.nodes.get(link.to)!, to) },
  ];
}

/** From card to card. It passes through `hub` first, if there is one. */
export function pathOf(scene: Scene, link: Link, flow: Flow, hub?: Point): string {
  const { nodes, routes } = scene.layout;
  const [source, target] = [nodes.get(link.from)!, nodes.get(link.to)!];
  const [start, end] = endsOf(scene, link, flow);
  const { lanes } = routes.get(link.id)!;
  const bends = curve(start, end, hub ? [[hub, hub], ...lanes] : lanes);
  return `M${source.x + source.width} ${start.y}H${start.x}${bends}H${target.x}`;
}

/** Puts each count at the first stop on its line that is clear of the counts before it. */
function createCountPlacer(): (from: Point, to: Point) => Point {
  const taken: Point[] = [];
  const isClear = ({ x, y }: Point) => taken.every((other) => Math.hypot(other.x - x, other.y - y) >= COUNT_SIZE);
  return (from, to) => {
    const stops = COUNT_STOPS.map((t) => pointOnBend(from, to, t));
    const point = stops.find(isClear) ?? stops[0];
    taken.push(point);
    return point;
  };
}

/** The parent's partitions meet at the driver, which sends them all to each of the child's. */
function broadcastWires(scene: Scene, link: Link, faded: boolean): Wires {
  const source = scene.layout.nodes.get(link.from)!;
  const last = Math.max(0, slotCount(scene.slots.get(link.from)!) - 1);
  const hub = {
    x: scene.layout.routes.get(link.id)!.leave + (SIZE.shuffleGap + SIZE.laneGap) / 2,
    y: (portY(source, 0) + portY(source, last)) / 2,
  };
  const wires = flowsOf(scene, link).map((flow): Wire => ({
    path: pathOf(scene, link, flow, hub),
    width: 2.5,
    state: 'used',
  }));
  return { kind: 'broadcast', faded, wires, label: { ...hub, text: null } };
}

/** In the gap after the map stage, on the side that the lines bend away from. */
function shuffleLabel({ layout, now }: Scene, link: Link): Wires['label'] {
  const { application, links } = layout.diagram;
  const { shuffle } = link.input;
  const [source, target] = [layout.nodes.get(link.from)!, layout.nodes.get(link.to)!];
  const box = layout.boxes.get(source.node.box ?? link.from)!;
  const twins = links.filter(({ from, input }) => from === link.from && input.shuffle !== null);
  const rises = portY(target, 0) < source.y && target.y + target.height < source.y + source.height;
  const isAlone = links.every((other) => other === link || other.from !== link.from);
  const isBelow = twins.length > 1 ? twins.indexOf(link) % 2 === 1 : rises && isAlone;
  const top = Math.min(portY(source, 0), portY(target, 0)) - 2.5 * COUNT_SIZE;
  const [records, bytes] = [recordsInShuffle(application, shuffle, now), loggedShuffleBytes(application, shuffle, now)];
  const counts = records === null ? [] : [common.records(records), compactCount(records)];
  const texts = bytes === null ? counts : [formatBytes(bytes)];
  return {
    x: box.x + box.width + SIZE.shuffleGap / 2,
    y: isBelow ? box.y + box.height - COUNT_SIZE : top,
    text: texts.find((text) => textWidth(text, 'small') < SIZE.shuffleGap) ?? null,
  };
}

export function wiresOf(scene: Scene, link: Link): Wires {
  const { layout, cards, slots, now, following, lineage } = scene;
  const { shuffle, parent, isBroadcast } = link.input;
  const moods = [link.from, link.to].map((id) => cards.get(id)?.mood ?? 'active');
  const faded = shuffle === null ? moods.some((mood) => mood !== 'active') : moods[1] === 'unused';
  if (isBroadcast) return broadcastWires(scene, link, faded);

  const { node } = layout.nodes.get(link.to)!;
  const child = node.kind === 'rdd' ? node.rdd : null;
  const [fromSlots, toSlots] = [slots.get(link.from)!, slots.get(link.to)!];
  const flows = flowsOf(scene, link);
  const hops = following && child ? followedHops(lineage, following, parent.id, child.id) : [];
  const followed = new Set(hops.map(([from, to]) => `${slotOf(fromSlots, from)}>${slotOf(toSlots, to)}`));
  const isLogged = loggedShuffleBytes(layout.diagram.application, shuffle, now) !== null;
  const heaviest = Math.max(
    4,
    maxOf(flows, (flow) => flow.records ?? 0),
  );
  const widest = Math.min(WIDEST_WIRE, Math.max(1.2, 70 / flows.length));
  const counted =
    heaviest < 100 &&
    layout.routes.get(link.id)!.lanes.length === 0 &&
    layout.nodes.get(link.from)!.cellLines > 1 &&
    slotCount(fromSlots) * slotCount(toSlots) <= MOST_COUNTED_WIRES;

  const placeCount = createCountPlacer();
  const wires = flows.map((flow): Wire => {
    const { from, to, records, lost } = flow;
    const planned = shuffle !== null && records === null && !isLogged;
    const state = followed.has(`${from}>${to}`) ? 'followed' : lost ? 'lost' : planned ? 'planned' : 'used';
    const width =
      records === null ? Math.min(widest, 2) : Math.max(Math.min(1.4, widest / 3), (widest * records) / heaviest);
    const isCounted = counted && records !== null;
    const count = isCounted ? { ...placeCount(...endsOf(scene, link, flow)), text: String(records) } : undefined;
    return { path: pathOf(scene, link, flow), width: state === 'followed' ? Math.max(3, width) : width, state, count };
  });
  wires.sort((a, b) => Number(a.state === 'followed') - Number(b.state === 'followed'));

  const isCut = (child?.checkpointedAt ?? Infinity) <= Math.min(now, Number.MAX_VALUE);
  if (shuffle === null) return { kind: isCut ? 'cut' : 'lane', faded, wires };
  return { kind: isCut ? 'cut' : 'shuffle', faded, wires, label: shuffleLabel(scene, link) };
}
