import { area } from '../area.ts';

/** The editor, its bar, and what it says about the code. */
export const editor = area('editor', {
  advice: (title: string, cost: string, remedy: string) => `${title}. ${cost} ${remedy}`,
  language: 'Language',
  pausedHint: 'The last run was long or did not end, so edits wait for Run',
  autoRunHint: 'Run a small program again when you pause typing',
  autoRun: (paused: boolean): string => (paused ? 'Auto-run (paused)' : 'Auto-run'),
  settings: 'Settings',
  settingsHint: 'Name, arguments and Spark settings',
  editor: 'Editor',
  program: 'Program',
  cellKeys: 'Source. Press Escape to leave it.',
  leaveCell: 'Leave the cell',
  programKeys: 'Program. Press Escape and then Tab to leave the editor.',
  inPartition: (partition: number, record: string | undefined) =>
    `In partition ${partition}${record === undefined ? '' : `, at the record ${record}`}`,
  shipped: 'This code runs on the executors.',
});
