import { area } from '../area.ts';

type Line = { name: string; line: number };

/** A line of code, by the kind of its source. */
export const sites = area('sites', {
  program: ({ line }: Line) => `line ${line}`,
  module: ({ name, line }: Line) => `${name}, line ${line}`,
  cell: ({ name, line }: Line) => `cell ${name}, line ${line}`,
  shell: ({ name }: Line) => `shell ${name}`,
  answer: (_site: { name: string; line: number }) => 'a check',
});
