// What a stage says of itself at a moment.
import { common } from '../../messages/en/common.ts';
import { labels as words } from '../../messages/en/labels.ts';
import { stageTime } from '../map/stage-measures.ts';
import type { TracedApplication } from '../model/application.ts';
import { succeeded, type TracedJob, type TracedStage } from '../model/jobs.ts';
import { happened, type Moment } from '../model/moment.ts';
import { formatDuration, joinParts, numbered } from '../wording.ts';
import { isSkipped } from './card.ts';

export type StageState = 'future' | 'waiting' | 'running' | 'done' | 'skipped' | 'failed';

export interface StageLabel {
  title: string;
  /** The most telling first, for a box too narrow for all. */
  details: string[];
  state: StageState;
}

export function describeStage(stage: TracedStage, now: Moment): StageLabel {
  const title = common.stage(stage.id);
  const tasks = common.tasks(stage.taskCount);
  if (stage.job.at > now) return { title, details: [tasks], state: 'future' };
  if (isSkipped(stage, now)) {
    const reason = stage.skipped === 'shuffleExists' ? words.outputExists : words.nothingNeedsIt;
    return { title, details: [words.skipped, reason], state: 'skipped' };
  }
  const done = new Set(stage.tasks.filter((task) => succeeded(task, now)).map((task) => task.partition)).size;
  const state = stateOf(stage, done, now);
  const details = [
    state === 'failed' && words.failed,
    state === 'running' ? words.tasksDone(done, stage.taskCount) : state === 'done' ? common.tasks(done) : tasks,
    state === 'done' && done > 0 && formatDuration(stageTime(stage, now)),
    happened(stage.attempts[1], now) && words.ranAgain,
  ];
  return { title, details: details.filter((detail) => detail !== false), state };
}

function stateOf(stage: TracedStage, done: number, now: Moment): StageState {
  const { end } = stage.job;
  if (!happened(stage.attempts[0], now)) return 'waiting';
  if (happened(end, now)) return end.error && done < stage.taskCount ? 'failed' : 'done';
  const busy = stage.tasks.some((task) => task.at <= now && !happened(task.end, now));
  return busy || done < stage.attempts[0].partitions ? 'running' : 'done';
}

/** Names the later jobs that skipped a stage, which is drawn only where it ran. */
export function reuseOf({ stages }: TracedApplication, { id, shuffle }: TracedStage, now: Moment): string[] {
  if (shuffle === null) return [];
  const jobs = [...stages.values()]
    .filter((other) => other.shuffle === shuffle && other.id > id && other.job.at <= now && isSkipped(other, now))
    .map(({ job }) => job.id);
  return jobs.length === 0 ? [] : [words.skippedIn(jobs.length > 3 ? common.jobs(jobs.length) : numbered('job', jobs))];
}

export function jobTitle({ id, action }: TracedJob): string {
  return joinParts(common.job(id), action.slice(0, 40));
}
