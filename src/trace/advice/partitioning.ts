import { hasTrait } from '../../engine/events/traits.ts';
import { advice as words } from '../../messages/en/advice.ts';
import { mapOutputs } from '../cluster-state.ts';
import { isComputation } from '../fold-jobs.ts';
import { partitionSizes } from '../line-notes.ts';
import type { TracedApplication } from '../model/application.ts';
import type { Shuffle } from '../model/jobs.ts';
import { LATEST } from '../model/moment.ts';
import type { Rdd, Visit } from '../model/program.ts';
import { maxOf, sumOf } from '../tallies.ts';
import { programLine, rddTitle } from '../wording.ts';
import { isUsers, type Advice } from './finding.ts';

/** A partition is skewed at this many times the mean of the others that hold anything, and at least this size. */
const SKEW = { ratio: 3, records: 20 };
const FEWEST_EMPTY = 4;
export const TOO_MANY = { partitions: 50, recordsEach: 100 };

/** The largest size, if it is at least `least` and far above the others. */
export function skewOf(sizes: readonly number[], least: number): number | null {
  const largest = maxOf(sizes, (size) => size);
  const typical = (sumOf(sizes, (size) => size) - largest) / Math.max(1, sizes.filter((size) => size > 0).length - 1);
  return sizes.length < 2 || largest < least || largest < SKEW.ratio * typical ? null : largest;
}

/** How many are empty, if that is most of them. */
export function emptyAmong(sizes: readonly number[]): number | null {
  const empty = sizes.filter((size) => size === 0).length;
  return empty >= FEWEST_EMPTY && 2 * empty >= sizes.length ? empty : null;
}

function recordsByReducer(application: TracedApplication, shuffle: Shuffle): number[] {
  const sizes: number[] = [];
  for (const { write } of mapOutputs(application, shuffle, LATEST)) {
    write.records.forEach((records, reduce) => (sizes[reduce] = (sizes[reduce] ?? 0) + records));
  }
  return sizes;
}

/** Empty unless every partition has been read, each by a task that read no other shuffle. */
function bytesByReducer({ rdds }: TracedApplication, reader: Rdd): number[] {
  const readsShuffle = ({ rdd }: Visit) => rdds.get(rdd)?.parents.some(({ shuffle }) => shuffle !== null);
  const sizes = Array.from({ length: reader.partitions ?? 0 }, (_, partition) => {
    const task = reader.visits.get(partition)?.find(isComputation)?.task;
    return task?.visits.filter(readsShuffle).length === 1 ? (task.end?.shuffleRead?.bytes ?? 0) : null;
  });
  return sizes.every((size) => size !== null) ? sizes : [];
}

export function* skewedShuffles(application: TracedApplication): Iterable<Advice> {
  for (const shuffle of application.shuffles.values()) {
    const reader = application.rdds.get(shuffle.reader);
    if (!isUsers(reader)) continue;
    // Of records that are packed into lists, the log has each reduce partition's share only in bytes.
    const written = sumOf(mapOutputs(application, shuffle, LATEST), ({ records }) => records);
    const isPacked = hasTrait(application.rdds.get(shuffle.writer), 'packing') && written >= SKEW.records;
    const sizes = isPacked ? bytesByReducer(application, reader) : recordsByReducer(application, shuffle);
    const total = sumOf(sizes, (size) => size);
    const largest = skewOf(sizes, SKEW.records);
    if (largest === null) continue;
    const share = (isPacked ? words.bytesOf : words.recordsOf)(largest, total);
    yield {
      kind: 'skew',
      line: programLine(reader.site),
      title: words.skew(reader.operation),
      cost: words.skewCost(sizes.indexOf(largest), share, Math.round((100 * largest) / total)),
      remedy: words.skewRemedy,
    };
  }
}

/** Names the RDD at which a chain first has mostly empty or tiny partitions. */
export function* badlySizedRdds({ rdds }: TracedApplication): Iterable<Advice> {
  const inherits = new Set<number>();
  for (const rdd of rdds.values()) {
    if (rdd.parents.some((parent) => parent.shuffle === null && inherits.has(parent.rdd))) {
      inherits.add(rdd.id);
      continue;
    }
    const advice = rdd.role === 'result' && isUsers(rdd) && sizeAdvice(rdd);
    if (!advice) continue;
    inherits.add(rdd.id);
    yield advice;
  }
}

function sizeAdvice(rdd: Rdd): Advice | null {
  const sizes = partitionSizes(rdd, LATEST);
  // These make one record from a whole partition on purpose.
  if (!sizes || hasTrait(rdd, 'opaque') || hasTrait(rdd, 'condensing')) return null;
  const total = sumOf(sizes, (size) => size);
  const empty = emptyAmong(sizes);
  const line = programLine(rdd.site);
  const remedy = hasTrait(rdd, 'filtering') ? words.coalesceRemedy : words.tooManyRemedy;
  if (empty !== null) {
    const cost = words.emptyCost(empty, sizes.length);
    return { kind: 'emptyPartitions', line, title: words.empty(rddTitle(rdd)), cost, remedy };
  }
  if (sizes.length < TOO_MANY.partitions || total >= TOO_MANY.recordsEach * sizes.length) return null;
  const cost = words.tooManyCost(sizes.length, total, Math.round(total / sizes.length));
  return { kind: 'tooManyPartitions', line, title: words.tooMany(rddTitle(rdd)), cost, remedy };
}
