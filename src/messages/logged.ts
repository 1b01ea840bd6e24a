import { cells } from './en/cells.ts';
import { faults } from './en/faults.ts';
import { files } from './en/files.ts';
import { iterations } from './en/iterations.ts';
import { plans } from './en/plans.ts';
import { run } from './en/run.ts';
import { sites } from './en/sites.ts';
import { steps } from './en/steps.ts';
import { stream } from './en/stream.ts';
import { tables } from './en/tables.ts';
import { text } from './en/text.ts';

/**
 * The areas that the event log names by code. Saved traces hold these codes, so a message keeps its name and its
 * arguments. Its words can change freely.
 */
export const logged = {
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
