import { phrasebook } from '../../phrases.ts';

/** Why Python could not start or go on. */
export const errors = phrasebook('errors/interpreter', {
  noJspi:
    'This browser cannot run Python here, because it cannot pause WebAssembly (JSPI). Use Chrome or Edge 137, Firefox 153, Safari 27 or later. TypeScript runs in this one.',
  cancelled: 'The job was cancelled by cancelAllJobs.',
  tooDeep: ' A value or a recursion is nested too deeply.',
  died: 'The Python interpreter died: {reason}.{cause}',
});
