import { hasTrait } from '../../engine/events/traits.ts';
import { advice as words } from '../../messages/en/advice.ts';
import { common } from '../../messages/en/common.ts';
import { allVisits, storageLevel } from '../cluster-state.ts';
import { isComputation } from '../fold-jobs.ts';
import type { TracedApplication } from '../model/application.ts';
import type { Rdd, Visit } from '../model/program.ts';
import { maxOf, sumOf } from '../tallies.ts';
import { formatDuration, programLine, rddTitle } from '../wording.ts';
import { usersRdds, type Advice } from './finding.ts';

/** Whether the pass only served to replace a cached partition further down, which was lost or evicted. */
function refillsCache({ task, rdd }: Visit, { rdds }: TracedApplication): boolean {
  return task.blocks.some((block) => {
    const first = rdds.get(block.rdd)?.blocks.get(block.partition)?.[0];
    return block.change === 'stored' && block.rdd > rdd && first !== block;
  });
}

/** For each partition, its whole uncached passes: one for each job or shuffle served, so that faults add none. */
function passesOver(application: TracedApplication, rdd: Rdd): Visit[][] {
  return [...rdd.visits.values()].map((visits) => {
    const passes = new Map<string, Visit>();
    for (const visit of visits) {
      const { shuffle, job } = visit.task.stage;
      const avoidable = storageLevel(rdd, visit.at) === null && rdd.checkpointedAt === null && !job.isSampling;
      if (avoidable && visit.complete && isComputation(visit) && !refillsCache(visit, application))
        passes.set(`${shuffle ?? `job ${job.id}`}`, visit);
    }
    return [...passes.values()];
  });
}

/** Of a chain that is computed again, only the last RDD is named: caching it spares the rest. */
export function* recomputedRdds(application: TracedApplication): Iterable<Advice> {
  const { rdds } = application;
  const passes = new Map([...rdds.values()].map((rdd) => [rdd.id, passesOver(application, rdd)]));
  const timesOf = (id: number) => maxOf(passes.get(id) ?? [], (own) => own.length);
  const shuffledCalls = new Set([...application.shuffles.values()].map(({ reader }) => rdds.get(reader)?.call));
  for (const rdd of usersRdds(application)) {
    const times = timesOf(rdd.id);
    if (times < 2 || rdd.role !== 'result' || hasTrait(rdd, 'atHand')) continue;
    // Reading a shuffle's output once more costs about what storing it would.
    if (times === 2 && shuffledCalls.has(rdd.call)) continue;
    const readsInSameStage = (id: number) =>
      rdds.get(id)?.parents.some((own) => own.rdd === rdd.id && own.shuffle === null);
    if (rdd.children.some((child) => timesOf(child) >= times && readsInSameStage(child))) continue;
    const repeats = (passes.get(rdd.id) ?? []).flatMap((own) => own.slice(1));
    const tasks = new Set(repeats.map((visit) => visit.task));
    const made = repeats.some(({ count }) => count === null)
      ? common.partitions(repeats.length)
      : common.records(sumOf(repeats, ({ count }) => count ?? 0));
    const ms = sumOf(tasks, (task) => (task.end?.time ?? task.time) - task.time);
    yield {
      kind: 'recomputed',
      line: programLine(rdd.site),
      title: words.recomputed(rddTitle(rdd), common.times(times)),
      cost: words.recomputedCost(made, tasks.size, formatDuration(ms)),
      remedy: words.recomputedRemedy,
    };
  }
}

export function* cachesNeverRead(application: TracedApplication): Iterable<Advice> {
  for (const rdd of usersRdds(application)) {
    const marked = rdd.persistence.find(({ level }) => level !== null);
    // A step is cached by a library, which the user cannot change.
    if (!marked?.site || rdd.checkpointedAt !== null || rdd.role === 'step') continue;
    if (allVisits(rdd).some((visit) => visit.source === 'cache')) continue;
    const stored = [...rdd.blocks.values()].flat().filter(({ change }) => change === 'stored');
    const bytes = sumOf(stored, (block) => block.bytes);
    const wasNeededAgain = [...rdd.visits.values()].some(
      (visits) => visits.filter(({ at }) => at > marked.at).length > 1,
    );
    yield {
      kind: 'cacheNeverRead',
      line: programLine(marked.site),
      title: words.cacheNeverRead(rddTitle(rdd)),
      cost: stored.length === 0 ? words.nothingStored : words.storedCost(bytes, stored.length),
      remedy: wasNeededAgain ? words.keepLonger : words.cachePays,
    };
  }
}
