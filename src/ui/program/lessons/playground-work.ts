// Between a lesson's work and the playground that the editor holds.
import type { Work } from '../../../lessons/lesson.ts';
import { withLanguage } from '../../../notebook/ipynb.ts';
import { BLANK_NOTEBOOK, newCell, typedCells } from '../../../notebook/notebook.ts';
import type { Language } from '../../../session/run-request.ts';
import type { Playground } from '../../state/playground/playground.ts';

export const workOf = ({ code, notebook }: Playground): Work => (notebook ? typedCells(notebook) : code);

export function asProgram(work: Work, language: Language): Pick<Playground, 'language' | 'code' | 'notebook'> {
  if (typeof work === 'string') return { language, code: work };
  const cells = work.map(({ type, source }) => newCell(type, source));
  return { language, code: '', notebook: withLanguage({ ...BLANK_NOTEBOOK, cells }, language) };
}
