// How jobs, stages and tasks turned out, in the picture's terms.
import type { EventOf, ProgramError } from '../../engine/events/schema.ts';
import { shorten } from '../../trace/wording.ts';
import { parseCallSite, parseScope } from './call-sites.ts';
import type { LoggedJob } from './history.ts';
import type { Listened } from './listener-events.ts';

const LONGEST_MESSAGE = 4000;

const TASK_OUTCOMES = new Map<string, EventOf<'taskEnded'>['outcome']>([
  ['Success', 'success'],
  ['FetchFailed', 'fetchFailed'],
  ['ExecutorLostFailure', 'executorLost'],
  ['TaskKilled', 'superseded'],
  ['TaskCommitDenied', 'superseded'],
]);

/** A Python error comes wrapped in a Java one, as a traceback whose first unindented line after the frames names it. */
export function readError(className: string, text: string): ProgramError {
  const stack = shorten(text, LONGEST_MESSAGE);
  const traceback = text.lastIndexOf('Traceback (most recent call last):');
  const [, name, message] = (traceback >= 0 && /\n([\w.]+): ?(.*)/.exec(text.slice(traceback))) || [];
  if (name) return { name, message: shorten(message, LONGEST_MESSAGE), site: null, stack };
  return { name: className.slice(className.lastIndexOf('.') + 1), message: stack.split('\n', 1)[0], site: null, stack };
}

export function taskOutcome({
  'Task End Reason': reason,
}: Listened<'TaskEnd'>): Pick<EventOf<'taskEnded'>, 'outcome' | 'error'> {
  const outcome = TASK_OUTCOMES.get(reason.Reason);
  if (outcome) return { outcome };
  return { outcome: 'failed', error: readError(reason['Class Name'] || reason.Reason, reason.Description) };
}

/** `shuffle` is the one that the task wrote. */
export function taskTraffic(
  { 'Task Metrics': metrics }: Listened<'TaskEnd'>,
  shuffle: number | null,
): Pick<EventOf<'taskEnded'>, 'shuffleRead' | 'shuffleWrite' | 'resultBytes'> {
  const { 'Shuffle Read Metrics': read, 'Shuffle Write Metrics': written, 'Result Size': resultBytes } = metrics;
  const { 'Total Records Read': records, 'Remote Bytes Read': remoteBytes, 'Local Bytes Read': localBytes } = read;
  const shuffleRead = { records, remoteBytes, bytes: Math.min(Number.MAX_SAFE_INTEGER, remoteBytes + localBytes) };
  if (shuffle === null) return { shuffleRead, resultBytes };
  const { 'Shuffle Records Written': total, 'Shuffle Bytes Written': bytes } = written;
  const routes = { partitions: [], keys: [], hashes: [] };
  return { shuffleRead, resultBytes, shuffleWrite: { shuffle, records: [], total, bytes, routes } };
}

export function stageOutcome(failure: string | undefined): EventOf<'stageEnded'>['outcome'] {
  if (failure === undefined) return 'done';
  return /FetchFailed|map output/.test(failure) ? 'inputLost' : 'failed';
}

/** A query's job is started from a thread pool, and then only its operator says what it is for. */
export function actionOf({ callSite, scope }: LoggedJob): string {
  const { method } = parseCallSite(callSite);
  const operation = parseScope(scope)?.name;
  if (operation === 'checkpoint') return operation;
  return /^\w+$/.test(method) ? method : (operation ?? 'job');
}

/** Those that did not run although the job got past them. One that a failed or unfinished job never reached is not. */
export function skippedStages({ stages, ran, succeeded }: LoggedJob): Set<number> {
  const passed = new Set<number>();
  for (const { id, parents } of stages.toReversed()) {
    if (succeeded) passed.add(id);
    if (ran.has(id) || passed.has(id)) for (const parent of parents) passed.add(parent);
  }
  return new Set([...passed].filter((id) => !ran.has(id)));
}
