import { codeOf, type Notebook } from '../../../notebook/notebook.ts';
import type { Language, RunRequest } from '../../../session/run-request.ts';

export type Settings = Pick<RunRequest, 'executors' | 'args' | 'conf' | 'faults' | 'paceMs'>;

/** A program with all that it needs to run. This is what is saved and what is shared. */
export interface Playground extends Settings {
  name: string;
  language: Language;
  /** Empty in a notebook. */
  code: string;
  notebook?: Notebook;
  /** The user's own files by absolute path. Sample data and a run's output are not among them. */
  files: ReadonlyMap<string, Blob>;
}

export const BLANK_PLAYGROUND: Playground = {
  name: 'Untitled',
  language: 'typescript',
  code: '',
  executors: 2,
  args: [],
  conf: {},
  faults: [],
  paceMs: 0,
  files: new Map(),
};

export const allCodeOf = ({ code, notebook }: Playground): string => (notebook ? codeOf(notebook.cells) : code);
