import { expect, test } from 'vitest';
import { advance, NO_PROGRESS } from './progress-store.ts';

test('a slow start does not make a small program look long', () => {
  const events = [
    { type: 'applicationStarted', time: 2000 },
    { type: 'jobStarted', time: 2010 },
    { type: 'taskStarted', time: 7000 },
    { type: 'taskEnded', time: 7020 },
    { type: 'jobStarted', time: 7030 },
    { type: 'taskStarted', time: 7040 },
    { type: 'taskEnded', time: 7050 },
    { type: 'sourceEnded', time: 7060, source: 0, error: null },
  ];
  expect(advance(NO_PROGRESS, events)).toMatchObject({ jobs: 2, tasks: 2, durationMs: 70 });
});
