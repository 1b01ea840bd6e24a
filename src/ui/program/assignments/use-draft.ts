import { useEffect, useMemo, useState } from 'react';
import { describeMistake, readDraft, type Draft, type TeachersCopy } from '../../../lessons/assignment/draft.ts';
import type { Checker } from '../../../lessons/checking/checker.ts';
import { LessonError } from '../../../lessons/format/lesson-error.ts';
import type { Lesson } from '../../../lessons/lesson.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { checkerFor } from '../lessons/page-checker.ts';

export interface Reading {
  draft: Draft;
  /** The last that could be read, so that the preview stays while a line is half typed. */
  copy: TeachersCopy | null;
  mistake: { text: string; line?: number } | null;
  /** False while the latest edit has not been read. */
  isCurrent: boolean;
}

export const describeFailure = (error: unknown, draft: Draft): string =>
  error instanceof LessonError ? describeMistake(error, draft) : error instanceof Error ? error.message : String(error);

export const checkersOf = (lesson: Lesson): Checker[] =>
  Object.values(lesson.editions).map((edition) => checkerFor(lesson, edition));

/** The playground on screen, read as a lesson. */
export function useDraft(): Reading {
  const { name, language, notebook, files } = usePlayground();
  const draft = useMemo(
    () => ({ name, language, cells: notebook?.cells ?? [], files }),
    [name, language, notebook, files],
  );
  const [read, setRead] = useState<Pick<Reading, 'copy' | 'mistake'> & { of?: Draft }>({ copy: null, mistake: null });
  useEffect(() => {
    let isWanted = true;
    readDraft(draft).then(
      (copy) => isWanted && setRead({ copy, mistake: null, of: draft }),
      (error: unknown) =>
        isWanted &&
        setRead(({ copy }) => ({
          copy,
          mistake: { text: describeFailure(error, draft), line: (error as LessonError).line },
          of: draft,
        })),
    );
    return () => void (isWanted = false);
  }, [draft]);
  return { draft, copy: read.copy, mistake: read.mistake, isCurrent: read.of === draft };
}
