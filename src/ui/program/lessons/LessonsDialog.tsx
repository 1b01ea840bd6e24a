import { CircleCheck, FolderOpen, X } from 'lucide-react';
import { useMemo } from 'react';
import { COURSE } from '../../../lessons/course.ts';
import { parseLesson } from '../../../lessons/format/parse-lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import type { Lesson } from '../../../lessons/lesson.ts';
import { teachers } from '../../../messages/en/teachers.ts';
import { groupBy } from '../../../trace/tallies.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { FileButton } from '../../kit/controls/FileButton.tsx';
import '../../dialogs/open/open.css';
import './lessons.css';
import { useAwaited } from '../../kit/controls/on-demand.tsx';
import { courseTranslations } from './course-translation.ts';
import { openLesson, openLessonFile } from './open-lesson.ts';
import { forgetLesson, useLessonProgress } from './progress-store.ts';
import { useShownLesson } from './shown-lesson.ts';

interface Entry {
  key: string;
  title: string;
  summary?: string;
  group: string;
}

const courseEntries = (translations: ReadonlyMap<string, string>): Entry[] =>
  [...COURSE].map(([key, source], index): Entry => {
    const { title, summary, group } = parseLesson(source, translations.get(key));
    return { key, title: `${index + 1}. ${title}`, summary, group };
  });

export default function LessonsDialog({ onClose }: { onClose(): void }) {
  const translations = useAwaited(courseTranslations());
  const course = useMemo(() => (translations ? courseEntries(translations) : []), [translations]);
  const progress = useLessonProgress();
  const current = useShownLesson()?.lesson;
  const added = Object.entries(progress).flatMap(([key, own]): Entry[] =>
    own?.title && !COURSE.has(key) ? [{ key, title: own.title, group: words.fromFiles }] : [],
  );
  const solved = course.filter(({ key }) => progress[key]?.solved).length;

  function open(lesson: string | File): void {
    onClose();
    void (lesson instanceof File ? openLessonFile(lesson) : openLesson(lesson));
  }

  async function write(form: Lesson['form']): Promise<void> {
    onClose();
    (await import('../assignments/open-draft.ts')).openSample(form);
  }

  const actions = (
    <>
      <span className="hint">{words.solvedCount(solved, COURSE.size)}</span>
      <FileButton icon={FolderOpen} pick="file" onPick={([file]) => open(file)}>
        {words.openFile}
      </FileButton>
    </>
  );

  return (
    <Dialog wide title={words.lessons} actions={actions} onClose={onClose}>
      <div className="examples lesson-list">
        {[...groupBy([...added, ...course], ({ group }) => group)].map(([group, entries]) => (
          <div key={group}>
            <h3>{group}</h3>
            <ul>
              {entries.map(({ key, title, summary }) => (
                <li key={key}>
                  <button type="button" className="choice" aria-current={key === current} onClick={() => open(key)}>
                    <strong>
                      {title} {progress[key]?.solved && <CircleCheck role="img" aria-label={words.solvedMark} />}
                    </strong>
                    <span>{summary}</span>
                  </button>
                  {!COURSE.has(key) && (
                    <IconButton size="small" label={words.remove(title)} icon={X} onClick={() => forgetLesson(key)} />
                  )}
                </li>
              ))}
            </ul>
          </div>
        ))}
        <div>
          <h3>{teachers.group}</h3>
          <ul>
            {(['script', 'notebook'] as const).map((form) => (
              <li key={form}>
                <button type="button" className="choice" onClick={() => write(form)}>
                  <strong>{teachers[form]}</strong>
                  <span>{teachers[`${form}Hint`]}</span>
                </button>
              </li>
            ))}
          </ul>
        </div>
      </div>
    </Dialog>
  );
}
