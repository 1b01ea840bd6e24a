import { area } from '../area.ts';
import { formatBytes } from '../quantities.ts';

/** The Files tab. */
export const filePanel = area('filePanel', {
  notText: (bytes: number) => `${formatBytes(bytes)}, not text.`,
  firstPart: (bytes: number, shown: number) =>
    `${formatBytes(bytes)}, of which these are the first ${formatBytes(shown)}.`,
  whole: (bytes: number) => `${formatBytes(bytes)}.`,
  isOutput: 'The next run starts without it, unless you keep it.',
  readWith: 'Read it with',
  hidden: 'Spark skips a file whose name starts with _ or a full stop.',
  outputHint: 'The next run starts without it, unless you keep it',
  output: 'output',
  sample: 'sample',
  keep: (name: string) => `Keep ${name}`,
  delete: (name: string) => `Delete ${name}`,
  download: (name: string) => `Download ${name}`,
  addFiles: 'Add files',
  addFolder: 'Add folder',
  orDrop: 'or drop them here',
  downloadAll: 'Download all as zip',
  zip: 'Zip',
  files: 'Files',
});
