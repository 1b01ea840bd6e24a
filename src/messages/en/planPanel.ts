import { area } from '../area.ts';

/** The Plan tab: the steps from a query to the code that runs. */
export const planPanel = area('planPanel', {
  parsed: 'Parsed plan',
  parsedWhy: 'What you asked for. Rows flow from the bottom up.',
  analyzed: 'Analyzed plan',
  analyzedWhy: 'Each name is now a known column, with a number of its own and a type.',
  physical: 'Physical plan',
  physicalWhy: 'How it will run. Each Exchange moves rows between executors, and ends a stage.',
  replan: (number: number) => `Re-plan ${number}`,
  code: 'Generated code',
  codeWhy: 'The loops that tasks run over batches of rows, written for this query alone.',
  rows: 'Rows',
  time: 'Time',
  operator: 'Operator',
  empty: 'The plan of a DataFrame appears here when an action runs it.',
  query: 'Query',
  nthStep: (number: number, steps: number, title: string) => `${number} of ${steps}: ${title}`,
  previous: 'Previous plan',
  step: 'Plan step',
  next: 'Next plan',
  enlarge: 'Enlarge the plan',
  title: 'Plan',
});
