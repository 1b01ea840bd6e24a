import { isFromSpark, mapOutputs } from '../cluster-state.ts';
import type { TracedApplication } from '../model/application.ts';
import type { Moment } from '../model/moment.ts';
import { sumOf } from '../tallies.ts';
import { partitionsRead, type Input } from './drawn-rdds.ts';
import { partitionsIn, slotCount, slotOf, type Slots } from './slots.ts';

/** One line between two slots. */
export interface Flow {
  from: number;
  to: number;
  /** Records written for it; null for a lane, and for a shuffle until they are. */
  records: number | null;
  lost: boolean;
}

export function everyPair(parent: Slots, child: Slots): Flow[][] {
  return Array.from({ length: slotCount(parent) || 1 }, (_row, from) =>
    Array.from({ length: slotCount(child) || 1 }, (_, to): Flow => ({ from, to, records: null, lost: false })),
  );
}

export function laneFlows(input: Input, parent: Slots, child: Slots): Flow[] {
  const sources = Array.from({ length: slotCount(child) }, (_, to) => {
    const read = partitionsIn(child, to).flatMap((partition) => partitionsRead(input, partition));
    return new Set(read.filter((own) => own < parent.partitions).map((own) => slotOf(parent, own)));
  });
  return sources.flatMap((slots, to) => [...slots].map((from) => ({ from, to, records: null, lost: false })));
}

/** Every map slot's line to every reduce slot, without those that turned out to carry nothing. */
export function shuffleFlows(
  application: TracedApplication,
  input: Input,
  parent: Slots,
  child: Slots,
  now: Moment,
): Flow[] {
  const shuffle = application.shuffles.get(input.shuffle ?? -1);
  const grid = everyPair(parent, child);
  const reducers = child.shown.map((partition) => partitionsRead(input, partition));
  for (const { partition, write, records, lost } of shuffle ? mapOutputs(application, shuffle, now) : []) {
    const sent = reducers.map((own) => sumOf(own, (reduce) => write.records[reduce] ?? 0));
    // A thousand map outputs hold a million counts, so the last slot's share is what the others leave.
    const rest = Math.max(0, records - sumOf(sent, (count) => count));
    for (const flow of grid.at(slotOf(parent, partition)) ?? []) {
      if (write.records.length > 0) flow.records = (flow.records ?? 0) + (sent[flow.to] ?? rest);
      flow.lost ||= lost;
    }
  }
  return grid.flat().filter((flow) => flow.records !== 0);
}

/** Null until a map task has finished. */
export function recordsInShuffle(application: TracedApplication, id: number | null, now: Moment): number | null {
  const shuffle = application.shuffles.get(id ?? -1);
  const outputs = shuffle ? mapOutputs(application, shuffle, now) : [];
  return outputs.length === 0 ? null : sumOf(outputs, (output) => output.records);
}

/** For a shuffle of real Spark's, whose log has sizes but does not say how the records were divided. Else null. */
export function loggedShuffleBytes(application: TracedApplication, id: number | null, now: Moment): number | null {
  const shuffle = application.shuffles.get(id ?? -1);
  const writes = shuffle && isFromSpark(shuffle) ? mapOutputs(application, shuffle, now) : [];
  return writes.length === 0 ? null : sumOf(writes, ({ write }) => write.bytes);
}
