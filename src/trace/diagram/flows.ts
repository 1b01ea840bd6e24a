import type { ShuffleWrite } from '../../engine/events/schema.ts';
import { isFromSpark, mapOutputs } from '../cluster-state.ts';
import type { Application } from '../model/application.ts';
import type { Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { maxOf, sumOf } from '../tallies.ts';
import { partitionsRead, type Input } from './drawn-rdds.ts';
import { hasPartition, slotCount, slotOf } from './slots.ts';

/** One line between two slots. */
export interface Flow {
  from: number;
  to: number;
  /** Records written for it; null for a lane, and for a shuffle until they are. */
  records: number | null;
  lost: boolean;
}

/** An input lives as long as its diagram, through every step of a replay. */
const knownReaders = new WeakMap<Input, Map<number, Set<number>>>();

/** For each partition that a child reads through an input, the child's slots that read it. */
function readersOf(input: Input, child: Rdd): Map<number, Set<number>> {
  const known = knownReaders.get(input);
  if (known) return known;
  const readers = new Map<number, Set<number>>();
  knownReaders.set(input, readers);
  for (let partition = 0; partition < (child.partitions ?? 0); partition++) {
    const slot = slotOf(child, partition);
    for (const read of partitionsRead(input, partition)) readers.set(read, (readers.get(read) ?? new Set()).add(slot));
  }
  return readers;
}

function everyPair(parent: Rdd, child: Rdd): Flow[][] {
  return Array.from({ length: slotCount(parent) }, (_row, from) =>
    Array.from({ length: slotCount(child) }, (_, to): Flow => ({ from, to, records: null, lost: false })),
  );
}

export function laneFlows(input: Input, child: Rdd): Flow[] {
  if (input.isBroadcast) return everyPair(input.parent, child).flat();
  const flows = new Map<string, Flow>();
  for (const [partition, slots] of readersOf(input, child)) {
    if (!hasPartition(input.parent, partition)) continue;
    const from = slotOf(input.parent, partition);
    for (const to of slots) flows.set(`${from}>${to}`, { from, to, records: null, lost: false });
  }
  return [...flows.values()];
}

/** Every map slot's line to every reduce slot, without those that turned out to carry nothing. */
export function shuffleFlows(application: Application, input: Input, child: Rdd, now: Moment): Flow[] {
  const shuffle = application.shuffles.get(input.shuffle ?? -1);
  const grid = everyPair(input.parent, child);
  const readers = readersOf(input, child);
  const readerOf = Array.from(
    { length: maxOf(readers.keys(), (reduce) => reduce + 1) },
    (_, reduce) => [...(readers.get(reduce) ?? [])].at(0) ?? -1,
  );
  for (const { partition, write, lost } of shuffle ? mapOutputs(application, shuffle, now) : []) {
    const row = grid.at(slotOf(input.parent, partition)) ?? [];
    const sent = sentBySlot(write, child, readerOf);
    for (const flow of row) {
      if (write.records.length > 0) flow.records = (flow.records ?? 0) + sent[flow.to];
      flow.lost ||= lost;
    }
  }
  return grid.flat().filter((flow) => flow.records !== 0);
}

/** A thousand map outputs hold a million counts, too many to add up again at every step of a replay. */
const summed = new WeakMap<ShuffleWrite, { child: Rdd; sent: number[] }>();

function sentBySlot(write: ShuffleWrite, child: Rdd, slotOfReduce: readonly number[]): number[] {
  const known = summed.get(write);
  if (known?.child === child && known.sent.length === slotCount(child)) return known.sent;
  const sent = new Array<number>(slotCount(child)).fill(0);
  for (let reduce = 0; reduce < write.records.length; reduce++) {
    if (slotOfReduce[reduce] >= 0) sent[slotOfReduce[reduce]] += write.records[reduce];
  }
  summed.set(write, { child, sent });
  return sent;
}

/** Null until a map task has finished. */
export function recordsInShuffle(application: Application, id: number | null, now: Moment): number | null {
  const shuffle = application.shuffles.get(id ?? -1);
  const outputs = shuffle ? mapOutputs(application, shuffle, now) : [];
  return outputs.length === 0 ? null : sumOf(outputs, (output) => output.records);
}

/** For a shuffle of real Spark's, whose log has sizes but does not say how the records were divided. Else null. */
export function loggedShuffleBytes(application: Application, id: number | null, now: Moment): number | null {
  const shuffle = application.shuffles.get(id ?? -1);
  const writes = shuffle && isFromSpark(shuffle) ? mapOutputs(application, shuffle, now) : [];
  return writes.length === 0 ? null : sumOf(writes, ({ write }) => write.bytes);
}
