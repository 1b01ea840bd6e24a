import index from '../../content/examples/index.json';
import { area } from '../area.ts';

/** The examples' groups, titles and summaries. Their English is in their index. */
export const examples = area<Record<string, string>>(
  'examples',
  Object.fromEntries(
    index.flatMap(({ id, group, title, summary }) => [
      [group, group],
      [`${id}.title`, title],
      [`${id}.summary`, summary],
    ]),
  ),
);
