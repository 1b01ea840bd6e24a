// Starts a teacher's draft, which is saved like any other playground.
import { asCells } from '../../../lessons/assignment/draft.ts';
import { parseLesson } from '../../../lessons/format/parse-lesson.ts';
import { languagesOf, type Files, type Lesson } from '../../../lessons/lesson.ts';
import { openPlayground } from '../../dialogs/open/open-playground.ts';
import { BLANK_PLAYGROUND } from '../../state/playground/playground.ts';
import { asProgram } from '../lessons/playground-work.ts';
import { useTeachersTab } from './draft-store.ts';

const FOLDER = '../../../content/assignment';
const SAMPLE = import.meta.glob<string>('../../../content/assignment/**/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export function openDraft(text: string, form: Lesson['form'] = 'script', files: Files = new Map()): void {
  const lesson = parseLesson(text);
  const program = asProgram(
    form === 'notebook' ? asCells(text) : [{ type: 'raw', source: text }],
    languagesOf(lesson)[0],
  );
  const isOpen = openPlayground({ ...BLANK_PLAYGROUND, ...program, name: lesson.title, files }, { save: true });
  if (isOpen) useTeachersTab.setState({ tab: 'write' });
}

export function openSample(form: Lesson['form']): void {
  const { [`${FOLDER}/assignment.md`]: text, ...data } = SAMPLE;
  openDraft(
    text,
    form,
    new Map(Object.entries(data).map(([path, content]) => [path.slice(FOLDER.length), new Blob([content])])),
  );
}
