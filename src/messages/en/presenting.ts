import { area } from '../area.ts';

/** The bars of the presenter view and of an embedded page. */
export const presenting = area('presenting', {
  openInSite: 'Open in Shuffleboard',
  heading: 'Shuffleboard, presenting. Arrow keys step, Space plays and Escape leaves.',
  showCode: 'Show the code',
  showTimeline: 'Show the timeline',
  fullScreen: 'Full screen',
  leave: 'Leave the presenter view',
});
