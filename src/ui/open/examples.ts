// The examples are program files in content/examples. index.json there gives their order, titles and settings.
import * as v from 'valibot';
import index from '../../content/examples/index.json';
import type { Language } from '../../session/run-request.ts';
import { settingsSchema } from '../playground/description.ts';
import { LANGUAGES } from '../playground/languages.ts';
import type { Playground } from '../playground/playground.ts';
import { Refusal } from '../playground/refusal.ts';

const exampleSchema = v.object({
  id: v.string(),
  group: v.string(),
  title: v.string(),
  summary: v.string(),
  settings: v.optional(settingsSchema, {}),
});

export const EXAMPLES = v.parse(v.array(exampleSchema), index);

const programs = import.meta.glob<string>('../../content/examples/*.{ts,py}', { query: '?raw', import: 'default' });
const programOf = (id: string, language: Language): (() => Promise<string>) | undefined =>
  programs[`../../content/examples/${id}${LANGUAGES[language].extension}`];

export function exampleLanguages(id: string): Language[] {
  return (Object.keys(LANGUAGES) as Language[]).filter((language) => programOf(id, language));
}

/** The languages that the page offers are those of its first example. */
export const OFFERED_LANGUAGES = exampleLanguages(EXAMPLES[0].id);

export async function loadExample(id: string, language: Language): Promise<Playground> {
  const example = EXAMPLES.find((entry) => entry.id === id);
  const load = programOf(id, language);
  if (!example || !load) throw new Refusal(`There is no ${LANGUAGES[language].label} example called “${id}”.`);
  return { name: example.title, language, code: await load(), ...example.settings, files: new Map() };
}
