import { hasTrait } from '../../engine/events/traits.ts';
import { isComputation } from '../fold-jobs.ts';
import { blockState, isHeld, storageLevel } from '../cluster-state.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedTask, TaskEnd } from '../model/jobs.ts';
import { capitalize, formatList, plural, shorten, titleOf } from '../wording.ts';
import type { Caption } from './captions.ts';

export function taskCaption(application: TracedApplication, task: TracedTask): Caption {
  const { end, executor } = task;
  const what = `partition ${task.partition} of stage ${task.stage.id}`;
  switch (end?.outcome) {
    case undefined:
      return { headline: `Executor ${executor} is running ${what}.`, reason: '' };
    case 'success': {
      const verb =
        task.placement === 'speculative' ? 'finishes a speculative copy of' : task.attempt > 0 ? 'retries' : 'runs';
      return { headline: `Executor ${executor} ${verb} ${what}.`, reason: work(application, task, end) };
    }
    case 'failed': {
      const record = end.error?.task?.record;
      const headline = `${capitalize(what)} fails${record === undefined ? '' : ` on ${shorten(record, 40)}`}:`;
      return { headline, reason: shorten(end.error?.message ?? 'the task threw.', 200) };
    }
    case 'fetchFailed':
      return {
        headline: `${capitalize(what)} cannot fetch its input.`,
        reason: 'A map output is missing and has to be written again first.',
      };
    case 'executorLost':
      return {
        headline: `${capitalize(what)} dies with executor ${executor}.`,
        reason: 'Another executor starts it afresh.',
      };
    case 'superseded':
      return {
        headline: `Executor ${executor}’s copy of ${what} is not needed.`,
        reason: 'Another copy finished first, or the job was over.',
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
    clause(from('cache'), (list) => `reads ${list} from ${task.placement === 'cache' ? 'its own' : 'the'} cache`),
    clause(from('checkpoint'), (list) => `reads ${list} from its checkpoint`),
    end.shuffleRead.records > 0 &&
      `fetches ${plural(end.shuffleRead.records, readsPacked ? 'packed list' : 'record')} from the shuffle`,
    again !== undefined &&
      `computes ${titleOf(application, again.rdd)} again (${whyAgain(application, task, again.rdd, again.partition)})`,
    clause(changed('stored'), (list) => `stores ${list} in the cache`),
    clause(changed('evicted'), (list) => `evicts part of ${list} to make room`),
    clause(changed('spilled'), (list) => `moves part of ${list} to disk`),
    clause(changed('tooLarge'), (list) => `finds no room to cache ${list}`),
    end.shuffleWrite
      ? `writes ${plural(end.recordsWritten, 'record')} to the shuffle${writesPacked ? ', packed in a list for each key' : ''}`
      : 'sends its result to the driver',
  ];
  return `It ${formatList(
    clauses.filter((part) => part !== false),
    clauses.length,
  )}.`;
}

function whyAgain(application: TracedApplication, task: TracedTask, id: number, partition: number): string {
  const rdd = application.rdds.get(id);
  if (rdd && storageLevel(rdd, task.at) !== null) {
    const block = blockState(application, rdd, partition, task.at);
    if (!block || isHeld(block)) return 'it was not in this cache yet';
    return block.status === 'tooLarge' ? 'it did not fit in the cache' : `the cached copy was ${block.status}`;
  }
  const rewritten = application.shuffles
    .get(task.stage.shuffle ?? -1)
    ?.outputs.get(task.partition)
    ?.some(({ at }) => at < task.at);
  return rewritten ? 'its map output was lost' : 'it is not cached';
}
