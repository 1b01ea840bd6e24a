import { area } from '../area.ts';

/** What the page fetches for a run, and how that can fail. */
export const loading = area('loading', {
  python: 'loading Python',
  downloadingPython: (percent: number) => `downloading Python, ${percent}%`,
  startingPython: 'starting Python for the first time',
  pythonFailed: (reason: string) => `Python could not be loaded (${reason}). Check the connection and run again.`,
  module: (name: string) => `loading ${name}`,
  fetchingModule: (name: string, host: string, megabytes: string) => `fetching ${name} from ${host}, ${megabytes} MB`,
  preparingModule: (name: string) => `preparing ${name} for the first time`,
  partFailed: 'A part of Shuffleboard could not be loaded. Check the connection and reload the page.',
  driverDied: (reason: string) => `The driver died: ${reason}`,
  outOfMemory: 'the browser ended it, most likely because it ran out of memory.',
});
