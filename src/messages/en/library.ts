import { area } from '../area.ts';

/** The dialog of examples and saved playgrounds. */
export const library = area('library', {
  new: 'New',
  newNotebook: 'New notebook',
  fileKinds: (extensions: string) => `${extensions}, a Spark event log or a trace`,
  openFile: 'Open a file',
  examples: 'Examples',
  confirmDelete: (name: string) => `Delete “${name}” and its files from this browser?`,
  yours: 'Your playgrounds',
  hint: 'Whatever you edit is saved here as you type. It stays in this browser.',
  isOpen: 'open',
  delete: (name: string) => `Delete ${name}`,
});
