import { area } from '../area.ts';
import { plural } from '../quantities.ts';

/** The Output and Shell tabs. */
export const output = area('output', {
  notYet: 'Nothing is printed yet at this step.',
  nothing: 'The program printed nothing.',
  output: 'Output',
  enlarge: 'Enlarge the output',
  reveal: 'Show it in the editor',
  column: (column: number) => `, column ${column}`,
  failedTask: (partition: number, stage: number, executor: number, attempts: number) =>
    `In partition ${partition} of stage ${stage}, on executor ${executor}${attempts > 1 ? `, after ${attempts} attempts` : ''}`,
  atRecord: ', at the record',
  printedBy: (executor: number) => `Printed by a task on executor ${executor}`,
  figure: 'A figure that the program drew',
  clipped: (text: string, characters: number) => `${text}… and ${plural(characters, 'more character')}`,
  prompt: 'Shell prompt',
  promptHint: 'Continue with the program’s variables',
  shell: 'Shell',
});
