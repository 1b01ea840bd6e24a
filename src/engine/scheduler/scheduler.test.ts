// The state machine alone: inputs and the time in, commands out.
import { expect, test } from 'vitest';
import { readSettings } from '../conf.ts';
import { RddNode } from '../lineage/rdd-node.ts';
import { Locations } from './locations.ts';
import type { SchedulerInput } from './messages.ts';
import { Scheduler } from './scheduler.ts';

const error = { name: 'Error', message: 'broken', site: null };

/** Submits a job of one stage to two executors. `tell` gives the commands that follow an input, as words. */
function startJob(partitions: number, conf: Record<string, string> = {}) {
  const scheduler = new Scheduler(new Locations(), readSettings({ 'spark.master': 'local[2]', ...conf }, 2));
  const tell = (input: SchedulerInput, now = 0): string[] =>
    scheduler.handle(input, now).flatMap((command) => {
      if (command.type === 'prepareStage') return tell({ ...command, type: 'stagePrepared', closureBytes: 0 }, now);
      if (command.type === 'launchTask') return `launch p${command.task.partition} on ${command.task.executor}`;
      if (command.type === 'endTask') return `${command.outcome} p${command.task.partition}`;
      if (command.type === 'abandonTask') return `abandon p${command.task.partition} on ${command.task.executor}`;
      return command.type === 'endJob' ? (command.error ? 'job failed' : 'job done') : [];
    });
  const rdd = new RddNode({ id: 0 }, { dependencies: [], layout: () => ({ partitions }) }, () => {});
  tell({ type: 'executorsAdded', executors: [0, 1] });
  const goal = { rdd, partitions: [...Array(partitions).keys()] };
  return { tell, started: tell({ type: 'jobSubmitted', job: 0, goal, label: { action: 'count', site: null } }) };
}

test.each([
  [false, 1500],
  [true, 20],
])('a task waits for its turn, and then takes a free executor (large: %s)', (isLarge, wait) => {
  const { tell, started } = startJob(3);
  expect(started).toEqual(['launch p0 on 0', 'launch p1 on 1']);
  expect(tell({ type: 'taskSucceeded', task: 1, isLarge })).toEqual(['success p1']);
  expect(tell({ type: 'woken' }, wait - 1)).toEqual([]);
  expect(tell({ type: 'woken' }, wait)).toEqual(['launch p2 on 1']);
  expect(tell({ type: 'taskSucceeded', task: 0 })).toEqual(['success p0']);
  expect(tell({ type: 'taskSucceeded', task: 2 })).toEqual(['success p2', 'job done']);
});

test('a task that fails F times fails the job, and the others are abandoned', () => {
  const { tell } = startJob(2, { 'spark.master': 'local[2,2]' });
  expect(tell({ type: 'taskFailed', task: 0, error })).toEqual(['failed p0', 'launch p0 on 0']);
  expect(tell({ type: 'taskFailed', task: 2, error })).toEqual(['failed p0', 'abandon p1 on 1', 'job failed']);
  expect(tell({ type: 'taskSucceeded', task: 1 })).toEqual(['superseded p1']);
});

test('losing an executor does not count against its task', () => {
  const { tell } = startJob(1);
  expect(tell({ type: 'executorLost', executor: 0 })).toEqual(['executorLost p0', 'launch p0 on 1']);
});

test('a slow task gets a second copy, and the first to finish wins', () => {
  const { tell } = startJob(2, { 'spark.speculation': 'true', 'spark.speculation.quantile': '0.5' });
  expect(tell({ type: 'taskSucceeded', task: 0 }, 100)).toEqual(['success p0']);
  expect(tell({ type: 'woken' }, 1000)).toEqual(['launch p1 on 0']);
  expect(tell({ type: 'taskSucceeded', task: 2 }, 1100)).toEqual(['success p1', 'abandon p1 on 1', 'job done']);
});
