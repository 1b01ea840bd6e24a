// The examples are program files in content/examples.
import { opening as words } from '../../../messages/en/opening.ts';
import type { Language } from '../../../session/run-request.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { Refusal } from '../../state/playground/refusal.ts';

const programs = import.meta.glob<string>('../../../content/examples/*.{ts,py,scala}', {
  query: '?raw',
  import: 'default',
});
const programOf = (id: string, language: Language): (() => Promise<string>) | undefined =>
  programs[`../../../content/examples/${id}${LANGUAGES[language].extension}`];

export function exampleLanguages(id: string): Language[] {
  return (Object.keys(LANGUAGES) as Language[]).filter((language) => programOf(id, language));
}

export async function loadExample(id: string, language: Language): Promise<Playground> {
  const [{ EXAMPLES, titleOf }, code] = await Promise.all([
    import('./example-index.ts'),

    programOf(id, language)?.(),
  ]);
  const example = EXAMPLES.find((entry) => entry.id === id);
  if (!example || code === undefined) throw new Refusal(words.noExample(LANGUAGES[language].label, id));
  return { name: titleOf(id), language, code, ...example.settings, files: new Map() };
}
