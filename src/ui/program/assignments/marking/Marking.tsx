import { FileArchive, FileSpreadsheet, FolderOpen, MessageSquareText, Square } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Draft } from '../../../../lessons/assignment/draft.ts';
import type { Lesson } from '../../../../lessons/lesson.ts';
import { commonestFailures, type Mark } from '../../../../lessons/marking/marks.ts';
import { marking as words } from '../../../../messages/en/marking.ts';
import { formatList } from '../../../../trace/wording.ts';
import { Button } from '../../../kit/controls/Button.tsx';
import { FileButton } from '../../../kit/controls/FileButton.tsx';
import { claimDrops } from '../../files/dropped-files.ts';
import { pickedFiles } from '../../files/file-actions.ts';
import { Inline } from '../../lessons/Prose.tsx';
import { downloadFeedback, downloadMarks, exercisesOf } from './downloads.ts';
import { startMarking, stopMarking, useMarking } from './marking-store.ts';
import './marking.css';
import { MarksTable, type Chosen } from './MarksTable.tsx';
import { StudentsRun } from './StudentsRun.tsx';

const MOST_FAILURES = 6;

function CommonestFailures({ marks }: { marks: readonly Mark[] }) {
  const failures = commonestFailures(marks, MOST_FAILURES);
  return (
    <section className="commonest" aria-label={words.commonest}>
      <h3>{words.commonest}</h3>
      {failures.length === 0 && <p className="hint">{words.noFailures}</p>}
      <ol>
        {failures.map(({ exercise, label, students, reason }) => (
          <li key={`${exercise} ${label}`}>
            <strong>{words.failedBy(students, exercise + 1)}</strong>
            <Inline text={label} />
            <small className="hint">{reason}</small>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Marking({ draft, lesson }: { draft: Draft; lesson: Lesson }) {
  const { lesson: marked, status, rows, others, problem } = useMarking();
  const [chosen, choose] = useState<Chosen | null>(null);
  const marks = rows.flatMap((row) => row?.mark ?? []);
  const isBusy = status === 'starting' || status === 'marking';
  const pick = (files: File[]): void => void startMarking(pickedFiles(files), lesson, draft);
  useEffect(() => claimDrops((dropped) => startMarking(dropped, lesson, draft)), [lesson, draft]);

  const row = chosen && rows[chosen.row];
  if (marked && row)
    return (
      <StudentsRun
        lesson={marked}
        row={row}
        exercise={chosen.exercise}
        onChoose={(exercise) => choose({ ...chosen, exercise })}
        onBack={() => choose(null)}
      />
    );
  return (
    <>
      <div className="field-row">
        <FileButton icon={FolderOpen} pick="folder" disabled={isBusy} onPick={pick}>
          {words.pickFolder}
        </FileButton>
        <FileButton icon={FileArchive} pick="files" disabled={isBusy} onPick={pick}>
          {words.pickFiles}
        </FileButton>
        <span className="marking-progress" role="status" aria-label={words.status}>
          {isBusy && (
            <progress
              aria-label={words.status}
              max={rows.length}
              value={status === 'marking' ? marks.length : undefined}
            />
          )}
          {status === 'starting'
            ? words.starting
            : marked && words[status === 'idle' ? 'done' : status](marks.length, rows.length)}
        </span>
        {isBusy && (
          <Button icon={Square} onClick={stopMarking}>
            {words.stop}
          </Button>
        )}
        {marked && !isBusy && (
          <>
            <Button variant="primary" icon={FileSpreadsheet} onClick={() => downloadMarks(marked, marks)}>
              {words.downloadMarks}
            </Button>
            <Button icon={MessageSquareText} onClick={() => downloadFeedback(marked, marks)}>
              {words.downloadFeedback}
            </Button>
          </>
        )}
      </div>
      {problem && (
        <p className="callout" role="alert" data-tone="danger">
          {problem}
        </p>
      )}
      {others.length > 0 && (
        <p className="callout" data-tone="warning">
          {words.notHandIns(formatList(others))}
        </p>
      )}
      {marked ? (
        <div className="marks">
          <MarksTable title={marked.title} exercises={exercisesOf(marked)} rows={rows} onChoose={choose} />
          <CommonestFailures marks={marks} />
        </div>
      ) : (
        <p className="marking-drop">{words.dropHere}</p>
      )}
    </>
  );
}
