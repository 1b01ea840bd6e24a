// Records on their way: which move where, and when, as tasks run.
import type { RecordId } from '../../../engine/events/records.ts';
import type { Link, RddNode } from '../../../trace/diagram/diagram.ts';
import { hasPartition, slotOf } from '../../../trace/diagram/slots.ts';
import type { Task } from '../../../trace/model/jobs.ts';
import type { Visit } from '../../../trace/model/program.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { cellHeight, cellTop, type NodePlace, type Point } from './layout.ts';
import { fitText, SIZE } from './metrics.ts';
import { curve, endsOf, flowsOf, type WireContext } from './wires.ts';

const MOST_TASKS = 8;
const MOST_TRAVELLERS = 72;
const MOST_SOURCES_A_RECORD = 6;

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

export function travelOf(context: WireContext, tasks: readonly Task[]): Travel {
  const { diagram } = context;
  const travellers: Traveller[] = [];
  const arrivals = new Map<string, number>();
  for (const task of tasks.filter(({ end }) => end?.outcome === 'success').slice(0, MOST_TASKS)) {
    const depths = new Map<string, number>();
    for (const node of diagram.nodes) {
      if (node.kind !== 'rdd' || (diagram.job && node.stage !== task.stage)) continue;
      const visits = task.visits
        .filter(({ rdd, partition }) => rdd === node.rdd.id && hasPartition(node.rdd, partition))
        .slice(0, MOST_TASKS);
      if (visits.length === 0) continue;
      const inputs = visits[0].source === 'computed' ? diagram.links.filter((link) => link.to === node.id) : [];
      const depth = maxOf(inputs, (link) => (depths.get(link.from) ?? 0) + 1);
      depths.set(node.id, depth);
      for (const visit of visits) {
        if (depth > 0) arrivals.set(`${node.id}/${slotOf(node.rdd, visit.partition)}`, depth);
        if (travellers.length > MOST_TRAVELLERS) continue;
        for (const link of inputs)
          travellers.push(
            ...arriving(context, link, node, visit).map((own) => ({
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
        ...leaving(context, link, task).map((own) => ({ ...own, executor: task.executor, leg, leaving: true })),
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

/** Where a record's text starts, or the last row for one that is out of sight. */
function rowPoint(place: NodePlace, slot: number, index: number): Point {
  const y = place.rows > 0 ? SIZE.cellHeader + (Math.min(index, place.rows - 1) + 0.5) * SIZE.row : cellHeight(0) / 2;
  return { x: place.x + SIZE.cardPadding + SIZE.cellIndent, y: place.y + cellTop(place, slot) + y };
}

function journey({ layout, lineage }: WireContext, link: Link, source: RecordId, slot: number, index: number): Journey {
  const [from, to] = [layout.nodes.get(link.from)!, layout.nodes.get(link.to)!];
  const text = lineage.textOf(source);
  const path = curve(
    rowPoint(from, slotOf(link.input.parent, source.partition), source.index),
    rowPoint(to, slot, index),
  );
  return { path, text: text === undefined ? null : fitText(text, 'record', 130) };
}

function dots(context: WireContext, link: Link, end: 'from' | 'to', slot: number): Journey[] {
  return flowsOf(context, link)
    .filter((flow) => flow[end] === slot)
    .map((flow) => ({
      path: curve(...endsOf(context, link, flow.from, flow.to), context.layout.detours.get(link.id)),
      text: null,
    }));
}

function arriving(
  context: WireContext,
  link: Link,
  { id, rdd }: RddNode,
  { partition, records, count }: Visit,
): Journey[] {
  const slot = slotOf(rdd, partition);
  const rows = context.layout.nodes.get(link.from)?.rows ? (context.layout.nodes.get(id)?.rows ?? 0) : 0;
  const journeys = records.slice(0, rows).flatMap((_, index) =>
    context.lineage
      .ancestorsIn({ rdd: rdd.id, partition, index }, link.input.parent.id)
      .slice(0, MOST_SOURCES_A_RECORD)
      .map((source) => journey(context, link, source, slot, index)),
  );
  return journeys.length > 0 || count === 0 ? journeys : dots(context, link, 'to', slot);
}

function leaving(context: WireContext, link: Link, { partition, end }: Task): Journey[] {
  const { parent, hops } = link.input;
  const child = context.nodes.get(link.to);
  const rows = context.layout.nodes.get(link.from)?.rows ?? 0;
  if (rows === 0 || child?.kind !== 'rdd' || hops.some((hop) => hop?.kind !== 'same'))
    return dots(context, link, 'from', slotOf(parent, partition));
  return (end?.shuffleWrite?.routes.partitions.slice(0, rows) ?? []).map((target, index) =>
    journey(context, link, { rdd: parent.id, partition, index }, slotOf(child.rdd, target), index),
  );
}
