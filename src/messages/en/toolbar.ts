import { area } from '../area.ts';
import { plural } from '../quantities.ts';

/** The bar across the top of the page. */
export const toolbar = area('toolbar', {
  eventLog: 'Event log',
  open: 'Examples and playgrounds',
  share: 'Share',
  executors: 'Executors',
  executorCount: (count: number) => plural(count, 'executor'),
  lightTheme: 'Light theme',
  darkTheme: 'Dark theme',
  lessons: 'Lessons',
  present: 'Present',
  run: 'Run',
  runKeys: 'Ctrl+Enter or ⌘Enter',
  stop: 'Stop',
  runStatus: 'Run status',
  running: 'Running',
  finished: 'Finished',
  failed: 'Failed',
  stopped: 'Stopped',
  noJobs: 'no jobs',
  jobsAndTasks: (jobs: number, tasks: number) => `${plural(jobs, 'job')} · ${plural(tasks, 'task')}`,
  notLoaded: 'Part of the page could not be loaded: the network is down, or the site has been updated.',
  reload: 'Reload',
  newVersion: 'A new version of Shuffleboard is ready. Your playgrounds are kept.',
  update: 'Update',
});
