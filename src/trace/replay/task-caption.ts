import { hasTrait } from '../../engine/events/traits.ts';
import { captions as words } from '../../messages/en/captions.ts';
import { sayPhrased } from '../../messages/say.ts';
import { isComputation } from '../fold-jobs.ts';
import { blockState, isHeld, storageLevel } from '../cluster-state.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedTask, TaskEnd } from '../model/jobs.ts';
import { capitalize, formatList, shorten, titleOf } from '../wording.ts';
import type { Caption } from './captions.ts';

export function taskCaption(application: TracedApplication, task: TracedTask): Caption {
  const { end, executor } = task;
  const what = words.task(task.partition, task.stage.id);
  switch (end?.outcome) {
    case undefined:
      return { headline: words.taskRunning(executor, what), reason: '' };
    case 'success': {
      const ran =
        task.placement === 'speculative' ? words.taskSpeculated : task.attempt > 0 ? words.taskRetried : words.taskRan;
      return { headline: ran(executor, what), reason: work(application, task, end) };
    }
    case 'failed': {
      const record = end.error?.task?.record;
      const headline = capitalize(
        record === undefined ? words.taskFails(what) : words.taskFailsOn(what, shorten(record, 40)),
      );
      return { headline, reason: shorten(end.error ? sayPhrased(end.error) : words.taskThrew, 200) };
    }
    case 'fetchFailed':
      return {
        headline: words.fetchFailed(capitalize(what)),
        reason: words.fetchFailedWhy,
      };
    case 'executorLost':
      return {
        headline: words.taskDied(capitalize(what), executor),
        reason: words.taskDiedWhy,
      };
    case 'superseded':
      return {
        headline: words.superseded(executor, what),
        reason: words.supersededWhy,
      };
  }
}

function work(application: TracedApplication, task: TracedTask, end: TaskEnd): string {
  const names = (rdds: number[]) =>
    formatList(
      [...new Set(rdds)].map((id) => titleOf(application, id)),
      2,
    );
  const from = (source: string) => task.visits.filter((visit) => visit.source === source).map((visit) => visit.rdd);
  const changed = (change: string) => task.blocks.filter((block) => block.change === change).map((block) => block.rdd);
  const again = task.visits.findLast((visit) => {
    const rdd = application.rdds.get(visit.rdd);
    return (
      rdd?.role === 'result' &&
      visit.source === 'computed' &&
      rdd.visits.get(visit.partition)?.some((other) => other.at < visit.at && isComputation(other))
    );
  });
  const clause = (rdds: number[], say: (list: string) => string) => rdds.length > 0 && say(names(rdds));
  const isPacking = (id: number | undefined) => hasTrait(application.rdds.get(id ?? -1), 'packing');
  const writesPacked = isPacking(task.stage.rdds.at(-1));
  const readsPacked = task.visits.some(({ rdd }) =>
    application.rdds.get(rdd)?.parents.some((parent) => parent.shuffle !== null && isPacking(parent.rdd)),
  );
  const clauses = [
    clause(from('cache'), (list) => words.readsCache(list, task.placement === 'cache')),
    clause(from('checkpoint'), words.readsCheckpoint),
    end.shuffleRead.records > 0 && words.fetches(end.shuffleRead.records, readsPacked),
    again !== undefined &&
      words.computesAgain(titleOf(application, again.rdd), whyAgain(application, task, again.rdd, again.partition)),
    clause(changed('stored'), words.stores),
    clause(changed('evicted'), words.evicts),
    clause(changed('spilled'), words.spills),
    clause(changed('tooLarge'), words.findsNoRoom),
    end.shuffleWrite ? words.writes(end.recordsWritten, writesPacked) : words.sendsResult,
  ];
  return words.taskWork(clauses.filter((part) => part !== false));
}

function whyAgain(application: TracedApplication, task: TracedTask, id: number, partition: number): string {
  const rdd = application.rdds.get(id);
  if (rdd && storageLevel(rdd, task.at) !== null) {
    const block = blockState(application, rdd, partition, task.at);
    if (!block || isHeld(block)) return words.notInThisCache;
    return block.status === 'tooLarge'
      ? words.didNotFit
      : words.copyGone(block.status as 'evicted' | 'dropped' | 'lost');
  }
  const rewritten = application.shuffles
    .get(task.stage.shuffle ?? -1)
    ?.outputs.get(task.partition)
    ?.some(({ at }) => at < task.at);
  return rewritten ? words.outputLost : words.notCached;
}
