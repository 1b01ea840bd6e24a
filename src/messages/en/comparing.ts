import { area } from '../area.ts';
import { formatBytes, plural } from '../quantities.ts';

/** The Compare tab. */
export const comparing = area('comparing', {
  bothRuns: 'Both runs',
  pinned: 'Pinned',
  thisRun: 'This run',
  shuffled: (records: number, bytes: number) => `${plural(records, 'record')} shuffled (${formatBytes(bytes)})`,
  recomputationCount: (count: number) => `${plural(count, 'recomputation')}`,
  jobs: 'Jobs',
  stages: 'Stages',
  tasks: 'Tasks',
  failedTasks: 'Failed tasks',
  recordsShuffled: 'Records shuffled',
  bytesShuffled: 'Bytes shuffled',
  recomputations: 'Recomputations',
  cacheHits: 'Cache hits',
  comparison: 'Comparison',
  run: 'Run',
  earlierRun: 'Earlier run',
  pin: 'Pin this run',
  unpin: 'Unpin',
  showBoth: 'Show both',
  hint: 'Then change the program, and see what the change saves.',
  pinnedProgram: (name: string) => `The pinned run is of ${name}.`,
  only: (run: string) => `${run} only`,
});
