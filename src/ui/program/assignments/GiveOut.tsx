import { FileText, GraduationCap, Package } from 'lucide-react';
import { useEffect, useState } from 'react';
import { studentsCopy, wholeCopy } from '../../../lessons/assignment/copies.ts';
import type { Draft, TeachersCopy } from '../../../lessons/assignment/draft.ts';
import { languagesOf } from '../../../lessons/lesson.ts';
import { assignments as words } from '../../../messages/en/assignments.ts';
import { downloadPlayground, fileStem } from '../../dialogs/share/download-playground.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { download } from '../files/download.ts';
import { keyOf, linkTo } from '../lessons/lesson-source.ts';
import { LinkField } from '../lessons/LinkField.tsx';
import { openLesson } from '../lessons/open-lesson.ts';
import { checkersOf, describeFailure } from './use-draft.ts';

interface Given {
  text: string;
  key: string;
  /** The numbers of the exercises that a copied answer would pass. */
  guessable: number[];
}

async function prepare(copy: TeachersCopy, isPractice: boolean): Promise<Given> {
  const checkers = checkersOf(copy.lesson);
  const guessable = new Set<number>();
  for (const checker of checkers) {
    await checker.verifySolution();
    for (const at of await checker.guessableExercises()) guessable.add(at + 1);
  }
  const text = await (isPractice ? wholeCopy(copy) : studentsCopy(copy, checkers));
  return { text, key: await keyOf(text, copy.lesson.title), guessable: [...guessable].sort((a, b) => a - b) };
}

/** Nothing is given out until the solution has passed its own checks. */
export function GiveOut({ draft, copy, onLeave }: { draft: Draft; copy: TeachersCopy; onLeave(): void }) {
  const { lesson } = copy;
  const [isPractice, setPractice] = useState(false);
  const [outcome, setOutcome] = useState<{ isPractice: boolean; given: Given | string }>();
  useEffect(() => {
    let isWanted = true;
    void prepare(copy, isPractice)
      .catch((error: unknown) => describeFailure(error, draft))
      .then((given) => isWanted && setOutcome({ isPractice, given }));
    return () => void (isWanted = false);
  }, [copy, draft, isPractice]);

  if (outcome?.isPractice !== isPractice) return <p role="status">{words.trying}</p>;
  const { given } = outcome;
  if (typeof given === 'string') {
    return (
      <p className="callout" role="alert" data-tone="danger">
        {given}
      </p>
    );
  }
  const tryIt = (): void => {
    onLeave();
    void openLesson(given.key);
  };
  return (
    <div className="give-out">
      {Object.values(lesson.editions).some(({ solution }) => solution !== null) && (
        <p className="callout" role="status" data-tone="success">
          {words.solutionPasses}
        </p>
      )}
      {given.guessable.length > 0 && (
        <p className="callout" data-tone="warning">
          {words.guessable(given.guessable.join(', '))}
        </p>
      )}
      <h3>{words.forStudents}</h3>
      {!lesson.isAssignment && (
        <label className="switch">
          <input
            type="checkbox"
            role="switch"
            checked={isPractice}
            onChange={({ target }) => setPractice(target.checked)}
          />
          {words.practice}
        </label>
      )}
      <LinkField
        hash={linkTo(given.key, languagesOf(lesson)[0])}
        hint={isPractice ? words.practiceHint : words.studentsHint}
      />
      <div className="field-row">
        <Button icon={FileText} onClick={() => download(`${fileStem(lesson.title)}.md`, new Blob([given.text]))}>
          {words.downloadStudents}
        </Button>
        <Button icon={GraduationCap} onClick={tryIt}>
          {words.tryIt}
        </Button>
      </div>
      <h3>{words.forYou}</h3>
      <div className="share-export">
        <Button
          icon={Package}
          onClick={() => downloadPlayground({ ...usePlayground.getState(), name: words.teachersName(lesson.title) })}
        >
          {words.downloadTeachers}
        </Button>
        <span>{words.teachersHint}</span>
      </div>
    </div>
  );
}
