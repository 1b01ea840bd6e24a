import { EyeOff, FilePlus, X } from 'lucide-react';
import type { Ref } from 'react';
import { baseName } from '../../../engine/files/paths.ts';
import { HIDDEN_FOLDER, isHiddenPath, isLessonText, type Draft } from '../../../lessons/assignment/draft.ts';
import type { Lesson } from '../../../lessons/lesson.ts';
import { assignments as words } from '../../../messages/en/assignments.ts';
import { mapCells, sourceOf, withSource } from '../../../notebook/notebook.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { FileButton } from '../../kit/controls/FileButton.tsx';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { addFiles, deleteFile, pickedFiles } from '../files/file-actions.ts';
import { Preview } from './Preview.tsx';

/** Among the saved playgrounds, a draft goes by its title. */
function write(text: string): void {
  const { name, notebook } = usePlayground.getState();
  const title = /^title *[:：] *(\S.*)/m.exec(text)?.[1];
  editPlayground({ name: title ?? name, notebook: mapCells(notebook!, (cell) => withSource(cell, text)) });
}

function DataFiles({ files }: Pick<Draft, 'files'>) {
  /** A file takes the place of the visible one with its name, in whatever folder that is. */
  function add(picked: File[], folder: string): void {
    const pathOf = (own: string) =>
      [...files.keys()].find((path) => !isHiddenPath(path) && baseName(path) === baseName(own)) ?? own;
    void addFiles(new Map([...pickedFiles(picked)].map(([path, file]) => [folder + pathOf(path), file])));
  }
  return (
    <div className="draft-files">
      <FileButton size="small" icon={FilePlus} pick="files" onPick={(picked) => add(picked, '')}>
        {words.addFiles}
      </FileButton>
      <FileButton size="small" icon={EyeOff} pick="files" onPick={(picked) => add(picked, HIDDEN_FOLDER)}>
        {words.addHidden}
      </FileButton>
      {[...files].map(([path, content]) => (
        <span key={path} data-tone={isHiddenPath(path) ? 'warning' : 'neutral'}>
          {path.slice(1)}
          <IconButton
            size="small"
            icon={X}
            label={words.removeFile(path.slice(1))}
            onClick={() => deleteFile({ path, content, source: 'user' })}
          />
        </span>
      ))}
    </div>
  );
}

interface WriteProps {
  draft: Draft;
  lesson: Lesson | undefined;
  input: Ref<HTMLTextAreaElement>;
}

export function Write({ draft, lesson, input }: WriteProps) {
  return (
    <>
      <div className="draft">
        {isLessonText(draft.cells) ? (
          <textarea
            ref={input}
            className="input"
            aria-label={words.text}
            spellCheck={false}
            value={sourceOf(draft.cells[0])}
            onChange={({ target }) => write(target.value)}
          />
        ) : (
          <p className="hint">{words.notebookHint}</p>
        )}
        {lesson && <Preview lesson={lesson} />}
      </div>
      <DataFiles files={draft.files} />
    </>
  );
}
