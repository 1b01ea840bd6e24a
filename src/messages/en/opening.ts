import { area } from '../area.ts';
import { formatBytes, formatCount } from '../quantities.ts';

/** What the page says as it opens and saves playgrounds, links and files. */
export const opening = area('opening', {
  modified: 'modified',
  resetHint: 'Go back to the original',
  reset: 'Reset',
  noExample: (language: string, id: string) => `There is no ${language} example called “${id}”.`,
  gone: 'That playground is no longer in this browser.',
  confirmReplace: 'Your work could not be saved in this browser. Replace it anyway?',
  filesLost: (paths: string) => `This browser has lost ${paths}. Add them again in Files.`,
  didNotFinish: 'This program did not finish last time, so it was not started. Press Run when you are ready.',
  originalAgain: 'This is the original again. Your version is kept under “Your playgrounds”.',
  notAProgram: (name: string, extensions: string) =>
    `${name} is not a program (${extensions}). Add data in the Files tab.`,
  overLimit: (name: string, bytes: number) => `${name} is over the limit of ${formatBytes(bytes)}.`,
  damagedNotebook: (name: string) => `${name} is damaged, or is not a Jupyter notebook of format 4.`,
  otherLanguage: (name: string, language: string) => `${name} is written in ${language}, which does not run here.`,
  thisLink: 'This link',
  linkLanguage: 'This link is damaged: its language must be “typescript”, “python” or “scala”.',
  linkedProgram: 'Linked program',
  damaged: (subject: string) => `${subject} is damaged, perhaps cut short on its way to you. Ask for it again.`,
  tooNew: (subject: string) =>
    `${subject} was made by a newer Shuffleboard. Reload the page to update, then try it again.`,
  unpacksTooLarge: (subject: string, bytes: number) =>
    `${subject} unpacks to more than the limit of ${formatBytes(bytes)}.`,
  tooLong: (subject: string, limit: number) =>
    `${subject} holds a program longer than the limit of ${formatCount(limit)} characters.`,
  notSaved: (full: boolean) =>
    `Your work is not saved: this browser’s storage is ${full ? 'full' : 'blocked'}. Download it to keep it.`,
  otherTab: (name: string) =>
    `Another tab changed this playground, so this tab continues as “${name}”. Both are saved.`,
  copyOf: (name: string) => `${name} (copy)`,
});
