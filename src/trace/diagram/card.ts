import { hasTrait } from '../../engine/events/traits.ts';
import { labels as words } from '../../messages/en/labels.ts';
import { say } from '../../messages/say.ts';
import { storageLevel, type BlockStatus } from '../cluster-state.ts';
import { succeeded, type TracedStage } from '../model/jobs.ts';
import { happened, type Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { maxOf, sumOf } from '../tallies.ts';
import { formatSite, joinParts, rddTitle, shorten } from '../wording.ts';
import type { Activity } from './activity.ts';
import type { Diagram, DiagramRdd } from './diagram.ts';
import { partitionState, type PartitionState } from './partition-state.ts';
import { partitionsIn, slotCount, type Slots } from './slots.ts';

export type CellStatus = 'waiting' | 'running' | 'failed' | 'computed' | 'cache' | 'checkpoint' | 'unused';

/** One slot of a node at a moment. */
export interface PartitionCard {
  /** Its first partition, and how many it stands for. */
  first: number;
  partitions: number;
  status: CellStatus;
  /** Null where none has run it, or several have. */
  executor: number | null;
  /** Null where no task has counted it. */
  count: number | null;
  complete: boolean;
  /** Each partition's count. */
  sizes: number[];
  /** Empty for several partitions. */
  records: readonly string[];
  computations: number;
  block: BlockStatus | null;
}

export interface Badge {
  kind: 'partitioner' | 'cached' | 'checkpoint' | 'recomputed';
  text: string;
}

/** A node at a moment. */
export interface Card {
  title: string;
  subtitle: string;
  /** `lazy`: no task has touched it. `unused`: this job has no need of it. */
  mood: 'lazy' | 'active' | 'unused';
  badges: Badge[];
  cells: PartitionCard[];
}

export function isSkipped(stage: TracedStage, now: Moment): boolean {
  return stage.skipped !== null && !happened(stage.attempts[0], now);
}

export function describeCard(
  diagram: Diagram,
  node: DiagramRdd,
  slots: Slots,
  now: Moment,
  activity: Map<number, Activity[]>,
): Card {
  const { rdd } = node;
  const stage = diagram.job ? node.stage : null;
  const busy = (activity.get(rdd.id) ?? []).filter(({ task }) => !stage || task.stage === stage);
  const untraced = untracedExecutors(node, now);
  const skipped = stage !== null && isSkipped(stage, now);
  const cells = Array.from({ length: slotCount(slots) }, (_, slot) => {
    const partitions = partitionsIn(slots, slot);
    const isSingle = partitions.length === 1;
    const states = partitions.map((partition) => partitionState(diagram.application, rdd, partition, stage, now));
    const cell = mergeStates(partitions[0], states);
    const current = busy.findLast(({ partition }) => partitions.includes(partition));
    if (current) return { ...cell, status: current.state, executor: isSingle ? current.task.executor : null };
    const executor = untraced.get(partitions[0]);
    if (executor === undefined) return cell;
    return { ...cell, status: 'computed' as const, executor: isSingle ? executor : null };
  });
  const touched = cells.some(({ status }) => status !== 'waiting' && status !== 'unused');
  const passedOver = stage !== null && !touched && (skipped || stage.tasks.some((task) => succeeded(task, now)));
  const mood = touched
    ? 'active'
    : passedOver && (skipped || cells.some((cell) => cell.status === 'unused'))
      ? 'unused'
      : 'lazy';
  return {
    title: rddTitle(rdd),
    subtitle: mood === 'unused' && !skipped ? words.notNeeded : subtitleOf(rdd),
    mood,
    badges: badgesOf(rdd, cells, now),
    // Until its stage is over, a partition that an earlier job computed may yet be computed again.
    cells: cells.map((cell) => (cell.status === 'unused' && mood === 'lazy' ? { ...cell, ...NOTHING_YET } : cell)),
  };
}

const NOTHING_YET = { status: 'waiting', executor: null, count: null, records: [] } as const;

/** Who ran each partition, where tasks report no partitions, as in a log from real Spark. */
function untracedExecutors({ rdd, stage }: DiagramRdd, now: Moment): Map<number, number> {
  if (!stage || rdd.visits.size > 0 || stage.tasks.some((task) => task.visits.length > 0)) return new Map();
  return new Map(stage.tasks.filter((task) => succeeded(task, now)).map((task) => [task.partition, task.executor]));
}

function mergeStates(first: number, all: PartitionState[]): PartitionCard {
  const states = all.filter((state) => state.visit);
  const shared = <Value>(read: (state: PartitionState) => Value): Value | null =>
    states.length > 0 && states.every((state) => read(state) === read(states[0])) ? read(states[0]) : null;
  return {
    first,
    partitions: all.length,
    sizes: all.map(({ visit }) => visit?.count ?? 0),
    status:
      states.length === 0
        ? 'waiting'
        : shared((state) => state.earlier)
          ? 'unused'
          : (shared((state) => state.source) ?? 'computed'),
    executor: shared((state) => state.executor),
    count: states.every((state) => state.visit?.count === null)
      ? null
      : sumOf(states, (state) => state.visit?.count ?? 0),
    complete: states.length === all.length && states.every((state) => state.visit?.complete),
    records: (all.length === 1 && states[0]?.visit?.records) || NOTHING_YET.records,
    computations: maxOf(states, (state) => state.computations),
    block: shared((state) => state.block),
  };
}

/** What a query's operator does. A card has room for only its first few words. */
function gistOf(rdd: Rdd): string | false {
  if (hasTrait(rdd, 'combining')) return words.partial;
  if (hasTrait(rdd, 'finishing')) return words.final;
  const detail = rdd.detail ? say(rdd.detail) : '';
  return detail !== '' && shorten(detail.replace(/^\(keys=|partitioning/, ''), 60);
}

export function subtitleOf(rdd: Rdd): string {
  const site = formatSite(rdd.site);
  if (rdd.role === 'combine') return joinParts(words.mapSide, site);
  if (rdd.role === 'step') return joinParts(words.inside(shorten(rdd.operation, 30)), site);
  if (rdd.columns && rdd.name === null) return joinParts(site, gistOf(rdd));
  return joinParts(rdd.name !== null && shorten(rdd.operation, 30), site);
}

function badgesOf(rdd: Rdd, cells: readonly PartitionCard[], now: Moment): Badge[] {
  const badges: Badge[] = [];
  const computations = maxOf(cells, (cell) => cell.computations);
  if (rdd.partitioner) badges.push({ kind: 'partitioner', text: shorten(rdd.partitioner.label, 20) });
  if (storageLevel(rdd, now) !== null) {
    const held = cells.some(({ block }) => block === 'memory' || block === 'disk');
    badges.push({ kind: 'cached', text: held ? words.cached : words.toCache });
  }
  if (rdd.checkpointedAt !== null && rdd.checkpointedAt <= now)
    badges.push({ kind: 'checkpoint', text: words.checkpoint });
  if (computations > 1) badges.push({ kind: 'recomputed', text: words.recomputed(computations) });
  return badges;
}
