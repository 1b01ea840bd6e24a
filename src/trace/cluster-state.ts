// What executors hold at a moment.
import type { ShuffleWrite } from '../engine/events/schema.ts';
import type { TracedApplication } from './model/application.ts';
import type { TracedExecutor } from './model/jobs.ts';
import { happened, latest, type Moment } from './model/moment.ts';
import type { BlockEvent } from './model/program.ts';
import type { Shuffle, TracedTask } from './model/jobs.ts';
import type { Rdd, Visit } from './model/program.ts';

export type BlockStatus = 'memory' | 'disk' | 'evicted' | 'tooLarge' | 'dropped' | 'lost';

export interface BlockState {
  rdd: Rdd;
  partition: number;
  executor: number;
  bytes: number;
  status: BlockStatus;
}

export function isAlive(application: TracedApplication, executor: number, now: Moment): boolean {
  return !happened(application.executors.get(executor)?.removed, now);
}

export function isHeld(block: BlockState | undefined): boolean {
  return block?.status === 'memory' || block?.status === 'disk';
}

export function storageLevel(rdd: Rdd, now: Moment): string | null {
  return latest(rdd.persistence, now)?.level ?? null;
}

/** The last thing that happened to a partition on each executor that has cached it, most recent first. */
function blockCopies(application: TracedApplication, rdd: Rdd, partition: number, now: Moment): BlockState[] {
  const history = rdd.blocks.get(partition);
  if (!history) return [];
  const unpersistedAt = rdd.persistence.findLast((entry) => entry.at <= now && entry.level === null)?.at ?? -1;
  const copies = new Map<number, BlockState>();
  for (const event of history.toReversed()) {
    const { at, executor, bytes } = event;
    if (at > now || at < unpersistedAt || copies.has(executor)) continue;
    copies.set(executor, { rdd, partition, executor, bytes, status: statusAfter(application, event, now) });
  }
  return [...copies.values()];
}

function statusAfter(
  application: TracedApplication,
  { change, medium, executor }: BlockEvent,
  now: Moment,
): BlockStatus {
  if (change !== 'stored' && change !== 'spilled') return change;
  if (!isAlive(application, executor, now)) return 'lost';
  return change === 'spilled' ? 'disk' : medium;
}

/** A held copy of the partition if there is one, else the fate of the last. */
export function blockState(
  application: TracedApplication,
  rdd: Rdd,
  partition: number,
  now: Moment,
): BlockState | undefined {
  const copies = blockCopies(application, rdd, partition, now);
  return copies.find(isHeld) ?? copies[0];
}

export function allVisits(rdd: Rdd): Visit[] {
  return [...rdd.visits.values()].flat();
}

export function allBlocks(application: TracedApplication, now: Moment): BlockState[] {
  return [...application.rdds.values()].flatMap((rdd) =>
    [...rdd.blocks.keys()].sort((a, b) => a - b).flatMap((partition) => blockCopies(application, rdd, partition, now)),
  );
}

export interface MapOutputState {
  partition: number;
  task: TracedTask;
  write: ShuffleWrite;
  records: number;
  lost: boolean;
}

export function mapOutputs(application: TracedApplication, shuffle: Shuffle, now: Moment): MapOutputState[] {
  const outputs: MapOutputState[] = [];
  for (const [partition, history] of shuffle.outputs) {
    const last = latest(history, now);
    const end = last?.task.end;
    if (!last || !end?.shuffleWrite) continue;
    const removal = application.executors.get(last.task.executor)?.removed;
    const lost = last.write === null || (happened(removal, now) && !removal.keepsOutputs);
    outputs.push({ partition, task: last.task, write: end.shuffleWrite, records: end.recordsWritten, lost });
  }
  return outputs;
}

/** Whether it was written in a log from real Spark. */
export function isFromSpark({ outputs }: Shuffle): boolean {
  const [history] = outputs.values();
  return history?.[0].task.end?.shuffleWrite?.total !== undefined;
}

export function memoryBudget(application: TracedApplication, executor: TracedExecutor, now: Moment): number {
  const change = application.faults.findLast(({ at, fault }) => at <= now && fault.kind === 'setMemory')?.fault;
  return change?.kind === 'setMemory' ? change.bytes : executor.memory;
}

export function slowdownMs(application: TracedApplication, executor: number, now: Moment): number {
  const change = application.faults.findLast(
    ({ at, fault }) => at <= now && fault.kind === 'slowExecutor' && fault.executor === executor,
  )?.fault;
  return change?.kind === 'slowExecutor' ? change.delayMs : 0;
}
