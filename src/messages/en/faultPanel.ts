import { area } from '../area.ts';

/** The Faults tab. */
export const faultPanel = area('faultPanel', {
  afterTask: 'after task',
  beforeJob: 'before job',
  tryFaults: 'Try these faults',
  removeAll: 'Remove all faults',
  hint: 'Step to any moment of the run, then kill or slow an executor in Timeline, or drop data or shrink memory in Storage. The program runs again with that fault, which is listed here and travels with the link.',
  scripted: 'Scripted faults',
  remove: 'Remove this fault',
  targetGone: 'This fault’s target is gone from the program, so it does nothing.',
  when: 'When',
  tasksDone: 'Tasks done',
  jobNumber: 'Job number',
  speculation: 'Speculation: run a second copy of a slow task',
});
