import { phrasebook } from '../../phrases.ts';

/** The errors of a cell's magics, and of the commands that the page stands in for. */
export const errors = phrasebook('errors/commands', {
  noCommand: "The page cannot run '{name}'. It has {known}; the command line runs any program.",
  badCommand: "The page's {name} cannot run '{command}'. It takes {known}, and no files.",
  noOptions: '%%{name} takes no options here: {line}',
  scriptFailed: "The cell's script ended with exit code {exitCode}.",
  writefile: 'Write %%writefile NAME, or %%writefile -a NAME to append.',
  unsupported: '{prefix}{name} is not supported in Shuffleboard.',
  notPython: 'A %python cell runs only in a Python notebook.',
  noSyntax: "The page's shell has no '{syntax}'.",
});
