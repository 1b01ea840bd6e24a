import { area } from '../area.ts';

/** The page's layout: its tabs, dividers and notices. */
export const frame = area('frame', {
  programPanels: 'Program panels',
  clusterPanels: 'Cluster panels',
  Output: 'Output',
  Shell: 'Shell',
  Files: 'Files',
  Advice: 'Advice',
  Timeline: 'Timeline',
  Iterations: 'Iterations',
  Plan: 'Plan',
  Stream: 'Stream',
  Storage: 'Storage',
  Variables: 'Variables',
  Faults: 'Faults',
  Compare: 'Compare',
  resizeColumns: 'Resize the columns',
  resizeLesson: 'Resize the lesson',
  resizeEditor: 'Resize the editor',
  resizePicture: 'Resize the picture',
  resizeOutput: 'Resize the output',
  dismiss: 'Dismiss',
  panelFailed: (error: string) => `This panel could not be drawn. ${error}`,
  dropHint: 'Drop data to add it to Files, or a program or Spark event log to open it',
});
