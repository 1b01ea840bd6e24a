// The examples' order, titles and settings.
import * as v from 'valibot';
import index from '../../../content/examples/index.json';
import { examples } from '../../../messages/en/examples.ts';
import { settingsSchema } from '../../state/playground/description.ts';

const exampleSchema = v.object({
  id: v.string(),
  group: v.string(),
  settings: v.optional(settingsSchema, {}),
});

export const EXAMPLES = v.parse(v.array(exampleSchema), index);

export const titleOf = (id: string): string => examples[`${id}.title`];
