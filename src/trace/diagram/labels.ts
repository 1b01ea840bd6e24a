// What stage boxes and folds say at a moment.
import { succeeded, type Stage } from '../model/jobs.ts';
import { happened, type Moment } from '../model/moment.ts';
import { sumOf } from '../tallies.ts';
import { formatCount, joinParts, numbered, plural } from '../wording.ts';
import { isSkipped } from './card.ts';
import type { Box, Diagram, FoldNode } from './diagram.ts';
import { PLURALS } from './round-names.ts';

export interface BoxLabel {
  title: string;
  /** The most telling first, for a box too narrow for all. */
  details: string[];
  state: 'future' | 'waiting' | 'running' | 'done' | 'skipped' | 'failed';
}

export function describeBox(diagram: Diagram, box: Box, now: Moment): BoxLabel {
  const stages = box.stages.filter((stage) => stage.job.at <= now);
  const last = stages.at(-1);
  if (!last) return { title: '', details: [], state: 'future' };
  const ids = stages.map((stage) => stage.id);
  const title = ids.length > 3 ? plural(ids.length, 'stage') : `Stage${ids.length > 1 ? 's' : ''} ${ids.join(', ')}`;
  if (isSkipped(last, now)) {
    const reason = last.skipped === 'shuffleExists' ? 'its shuffle output exists' : 'nothing needs it';
    return { title, details: ['skipped', reason], state: 'skipped' };
  }
  const done = tasksDone(last, now);
  const state = stateOf(last, done, now);
  const tasks =
    state === 'running'
      ? `${formatCount(done)} of ${plural(last.taskCount, 'task')}`
      : plural(
          sumOf(stages, (stage) => (stage === last && state !== 'done' ? stage.taskCount : tasksDone(stage, now))),
          'task',
        );
  const details = [
    state === 'failed' && 'failed',
    tasks,
    !diagram.job && reuseOf(diagram, stages, now),
    last.attempts.filter(({ at }) => at <= now).length > 1 && 'ran again',
  ];
  return { title, details: details.filter((detail) => detail !== false), state };
}

function tasksDone(stage: Stage, now: Moment): number {
  return new Set(stage.tasks.filter((task) => succeeded(task, now)).map((task) => task.partition)).size;
}

function stateOf(stage: Stage, done: number, now: Moment): BoxLabel['state'] {
  const { end } = stage.job;
  if (!happened(stage.attempts[0], now)) return 'waiting';
  if (happened(end, now)) return end.error && done < stage.taskCount ? 'failed' : 'done';
  const busy = stage.tasks.some((task) => task.at <= now && !happened(task.end, now));
  return busy || done < stage.attempts[0].partitions ? 'running' : 'done';
}

/** Names the later jobs that skipped these stages, since the whole program's view draws each only once. */
function reuseOf({ application }: Diagram, stages: Stage[], now: Moment): string | false {
  const shuffles = new Set(stages.flatMap((stage) => stage.shuffle ?? []));
  if (shuffles.size === 0) return false;
  const jobs = new Set<number>();
  for (const stage of application.stages.values()) {
    if (shuffles.has(stage.shuffle ?? -1) && stage.job.at <= now && isSkipped(stage, now)) jobs.add(stage.job.id);
  }
  return jobs.size > 0 && `skipped in ${jobs.size > 3 ? plural(jobs.size, 'job') : numbered('job', [...jobs])}`;
}

export function describeFold({ rounds, rdds, stages, box }: FoldNode): { title: string; details: string[] } {
  const inside = box === null && stages.length > 0 ? [plural(stages.length, 'stage')] : [];
  if (!rounds) return { title: `${formatCount(rdds.length)} more`, details: ['RDDs', ...inside] };
  const [first, last] = [rounds.first, rounds.last].map(formatCount);
  return {
    title: first === last ? `${rounds.unit} ${first}` : `${PLURALS[rounds.unit]} ${first}–${last}`,
    details: [plural(rdds.length, 'RDD'), ...inside],
  };
}

export function jobTitle({ id, action }: Stage['job']): string {
  return joinParts(`Job ${id}`, action.slice(0, 40));
}
