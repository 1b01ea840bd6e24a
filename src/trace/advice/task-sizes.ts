// A log from real Spark counts no partition's records, but it has the bytes that each task fetched from a shuffle.
import { advice as words } from '../../messages/en/advice.ts';
import { isFromSpark } from '../cluster-state.ts';
import type { TracedApplication } from '../model/application.ts';
import { succeeded, type TracedStage } from '../model/jobs.ts';
import { maxOf, sumOf } from '../tallies.ts';
import { programLine } from '../wording.ts';
import { isUsers, type Advice } from './finding.ts';
import { emptyAmong, skewOf, TOO_MANY } from './partitioning.ts';

const LEAST_SKEWED_BYTES = 10_000;
const TINY_BYTES = 10_000;

/** By partition, where the whole stage ran and no task was served by the cache. */
function bytesFetched({ tasks, taskCount, parents }: TracedStage): Map<number, number> | null {
  const done = tasks.filter((task) => succeeded(task));
  const sizes = new Map(done.map((task) => [task.partition, task.end?.shuffleRead.bytes ?? 0]));
  const isWhole = parents.length > 0 && sizes.size === taskCount && maxOf(sizes.values(), (size) => size) > 0;
  return isWhole && done.every(({ visits }) => visits.every(({ source }) => source === 'computed')) ? sizes : null;
}

export function* unevenTasks(application: TracedApplication): Iterable<Advice> {
  if (![...application.shuffles.values()].some(isFromSpark)) return;
  for (const stage of application.stages.values()) {
    const rdds = stage.rdds.flatMap((id) => application.rdds.get(id) ?? []);
    const reader = rdds.findLast(({ parents }) => parents.some(({ shuffle }) => shuffle !== null));
    // In a union, some tasks have no shuffle to read.
    const isUnion = rdds.some(({ mappings }) => mappings.some((mapping) => mapping?.kind === 'offset'));
    const fetched = isUsers(reader) && !isUnion && bytesFetched(stage);
    if (!fetched) continue;
    const sizes = [...fetched.values()];
    const total = sumOf(sizes, (size) => size);
    const line = programLine(reader.site);
    const remedy = words.tooManyRemedy;
    const largest = skewOf(sizes, LEAST_SKEWED_BYTES);
    const empty = emptyAmong(sizes);
    if (largest !== null) {
      yield {
        kind: 'skew',
        line,
        title: words.skew(reader.operation),
        cost: words.skewedBytesCost(stage.id, [...fetched.keys()][sizes.indexOf(largest)], largest, total),
        remedy: words.skewRemedy,
      };
    } else if (empty !== null) {
      const cost = words.fetchNothingCost(empty, stage.id, sizes.length);
      yield { kind: 'emptyPartitions', line, title: words.empty(reader.operation), cost, remedy };
    } else if (sizes.length >= TOO_MANY.partitions && total < TINY_BYTES * sizes.length) {
      const cost = words.tinyTasksCost(sizes.length, total, total / sizes.length);
      yield { kind: 'tooManyPartitions', line, title: words.tooMany(reader.operation), cost, remedy };
    }
  }
}
