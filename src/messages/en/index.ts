import { cells } from './cells.ts';
import { faults } from './faults.ts';
import { files } from './files.ts';
import { iterations } from './iterations.ts';
import { plans } from './plans.ts';
import { run } from './run.ts';
import { sites } from './sites.ts';
import { steps } from './steps.ts';
import { stream } from './stream.ts';
import { tables } from './tables.ts';
import { text } from './text.ts';

/** Saved traces hold these codes, so a message keeps its name and its arguments. Its words can change freely. */
export const english = {
  cells,
  faults,
  files,
  iterations,
  plans,
  run,
  sites,
  steps,
  stream,
  tables,
  text,
};
