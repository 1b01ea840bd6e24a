// Records on their way: which move where, and when, as tasks run.
import type { RecordId } from '../../../engine/events/records.ts';
import type { Link, DiagramRdd } from '../../../trace/diagram/diagram.ts';
import { slotOf } from '../../../trace/diagram/slots.ts';
import type { TracedTask } from '../../../trace/model/jobs.ts';
import type { Visit } from '../../../trace/model/program.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { curve, type Point } from '../drawing/geometry.ts';
import { fitText } from '../drawing/text.ts';
import { cellHeight, cellTop, linesInSlot, type NodePlace } from './layout.ts';
import type { Scene } from './scene.ts';
import { SIZE } from './sizes.ts';
import { flowsOf, pathOf } from './wires.ts';

const MOST_TASKS = 8;
const MOST_TRAVELLERS = 72;
const MOST_SOURCES_A_RECORD = 6;
const WIDEST_TRAVELLER = 180;

export interface Traveller {
  path: string;
  /** Null for a dot that stands for many records. */
  text: string | null;
  executor: number;
  /** Its place in the sequence of hops, from 0. */
  leg: number;
  /** Written to the shuffle, where it waits: it goes only half way. */
  leaving: boolean;
}

export interface Travel {
  travellers: Traveller[];
  legs: number;
  /** By `node id/slot`, after how many legs a cell fills. */
  arrivals: Map<string, number>;
}

export function travelOf(scene: Scene, tasks: readonly TracedTask[]): Travel {
  const { diagram } = scene.layout;
  const travellers: Traveller[] = [];
  const arrivals = new Map<string, number>();
  for (const task of tasks.filter(({ end }) => end?.outcome === 'success').slice(0, MOST_TASKS)) {
    const depths = new Map<string, number>();
    for (const node of diagram.nodes) {
      if (node.kind !== 'rdd' || (diagram.job && node.stage !== task.stage)) continue;
      const visits = task.visits.filter(({ rdd }) => rdd === node.rdd.id).slice(0, MOST_TASKS);
      if (visits.length === 0) continue;
      const inputs = visits[0].source === 'computed' ? diagram.links.filter((link) => link.to === node.id) : [];
      const depth = maxOf(inputs, (link) => (depths.get(link.from) ?? 0) + 1);
      depths.set(node.id, depth);
      for (const visit of visits) {
        if (depth > 0) arrivals.set(`${node.id}/${slotOf(scene.slots.get(node.id)!, visit.partition)}`, depth);
        if (travellers.length > MOST_TRAVELLERS) continue;
        for (const link of inputs)
          travellers.push(
            ...arriving(scene, link, node, visit).map((own) => ({
              ...own,
              executor: task.executor,
              leg: depth - 1,
              leaving: false,
            })),
          );
      }
    }
    for (const link of diagram.links) {
      const leg = depths.get(link.from);
      if (leg === undefined || link.input.shuffle !== task.end?.shuffleWrite?.shuffle) continue;
      travellers.push(
        ...leaving(scene, link, task).map((own) => ({ ...own, executor: task.executor, leg, leaving: true })),
      );
    }
  }
  const legs = Math.max(
    maxOf(travellers, ({ leg }) => leg + 1),
    maxOf(arrivals.values(), (depth) => depth),
  );
  return { travellers: travellers.slice(0, MOST_TRAVELLERS), legs, arrivals };
}

type Journey = Pick<Traveller, 'path' | 'text'>;

/** How many records a slot has room for. */
function recordsIn(place: NodePlace, slot: number): number {
  return place.sheet ? Math.floor(linesInSlot(place, slot) / place.lines.first) : 0;
}

/** About where a record's text starts, or the last row for one that is out of sight. */
function rowPoint(place: NodePlace, slot: number, index: number): Point {
  const rows = recordsIn(place, slot);
  const y =
    rows > 0 ? SIZE.cellHeader + (Math.min(index, rows - 1) * place.lines.first + 0.5) * SIZE.line : cellHeight(0) / 2;
  return { x: place.x + SIZE.cardPadding + SIZE.cellIndent, y: place.y + cellTop(place, slot) + y };
}

function journey(
  { layout, slots, lineage }: Scene,
  link: Link,
  source: RecordId,
  slot: number,
  index: number,
): Journey {
  const [from, to] = [layout.nodes.get(link.from)!, layout.nodes.get(link.to)!];
  const text = lineage.textOf(source);
  const path = curve(
    rowPoint(from, slotOf(slots.get(link.from)!, source.partition), source.index),
    rowPoint(to, slot, index),
  );
  return { path, text: text === undefined ? null : fitText(text, 'record', WIDEST_TRAVELLER) };
}

function dots(scene: Scene, link: Link, end: 'from' | 'to', slot: number): Journey[] {
  return flowsOf(scene, link)
    .filter((flow) => flow[end] === slot)
    .map((flow) => ({
      path: pathOf(scene, link, flow),
      text: null,
    }));
}

function arriving(scene: Scene, link: Link, { id, rdd }: DiagramRdd, { partition, records, count }: Visit): Journey[] {
  const slot = slotOf(scene.slots.get(id)!, partition);
  const rows = scene.layout.nodes.get(link.from)?.sheet ? recordsIn(scene.layout.nodes.get(id)!, slot) : 0;
  const journeys = records.slice(0, rows).flatMap((_, index) =>
    scene.lineage
      .ancestorsIn({ rdd: rdd.id, partition, index }, link.input.parent.id)
      .slice(0, MOST_SOURCES_A_RECORD)
      .map((source) => journey(scene, link, source, slot, index)),
  );
  return journeys.length > 0 || count === 0 ? journeys : dots(scene, link, 'to', slot);
}

function leaving(scene: Scene, link: Link, { partition, end }: TracedTask): Journey[] {
  const { parent, hops } = link.input;
  const [slot, slots] = [slotOf(scene.slots.get(link.from)!, partition), scene.slots.get(link.to)!];
  const rows = recordsIn(scene.layout.nodes.get(link.from)!, slot);
  if (rows === 0 || hops.some((hop) => hop?.kind !== 'same')) return dots(scene, link, 'from', slot);
  return (end?.shuffleWrite?.routes.partitions.slice(0, rows) ?? []).map((target, index) =>
    journey(scene, link, { rdd: parent.id, partition, index }, slotOf(slots, target), index),
  );
}
