import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { headingOf } from '../../../lessons/format/assemble-work.ts';
import type { Edition, Lesson } from '../../../lessons/lesson.ts';
import { codesOf } from '../../../lessons/work.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { Button } from '../../kit/controls/Button.tsx';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { HighlightedCode } from '../editor/HighlightedCode.tsx';
import { CheckList, PassMark } from './CheckList.tsx';
import { openLessonPart } from './open-lesson.ts';
import { Inline, Prose } from './Prose.tsx';
import type { Outcome } from './use-verdicts.ts';

/** The solution, with the lines that the starter lacks marked. */
function SolutionCode({ edition: { starter, solution, language } }: { edition: Edition }) {
  const [given, lines] = [starter, solution!].map((work) => codesOf(work).join('\n\n').trimEnd().split('\n'));
  return (
    <pre>
      {lines.map((line, index) => {
        const Line = given.includes(line) ? 'span' : 'ins';
        return (
          <Line key={index}>
            <HighlightedCode code={`${line}\n`} language={language} />
          </Line>
        );
      })}
    </pre>
  );
}

function Help({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: 'nearest' })}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

interface ExerciseProps {
  lesson: Lesson;
  edition: Edition;
  origin: LessonOrigin;
  outcome: Outcome;
}

/** One exercise at a time. A notebook has their texts among its cells. */
export function Exercise({ lesson, edition, origin, outcome }: ExerciseProps) {
  const [chosen, choose] = useState(0);
  const { exercises } = edition;
  const { title, text, checks, hint, solutionText } = exercises[chosen];
  const verdicts = Array.isArray(outcome) ? outcome : undefined;
  const showsSolution = origin.part === 'solution';
  return (
    <>
      {exercises.length > 1 && (
        <div className="lesson-exercises">
          {exercises.map((each, at) => (
            <Button
              key={at}
              size="small"
              aria-pressed={at === chosen}
              aria-label={headingOf(each, at, false)}
              onClick={() => choose(at)}
            >
              {each.checks.length > 0 && <PassMark passed={verdicts?.[at].every(({ passed }) => passed)} />}
              {at + 1}
            </Button>
          ))}
        </div>
      )}
      {(title || lesson.isAssignment) && (
        <h3>
          <Inline text={headingOf(exercises[chosen], chosen, lesson.isAssignment)} />
        </h3>
      )}
      {lesson.form === 'script' && <Prose blocks={showsSolution && solutionText.length > 0 ? solutionText : text} />}
      <CheckList checks={checks} verdicts={verdicts?.[chosen]} />
      {showsSolution ? (
        <Button size="small" onClick={() => openLessonPart({ ...origin, part: 'exercise' })}>
          {words.backToMine}
        </Button>
      ) : (
        <div key={chosen} className="lesson-help">
          {hint.length > 0 && (
            <Help title={words.hint}>
              <Prose blocks={hint} />
            </Help>
          )}
          {edition.solution !== null && (
            <Help title={words.solution}>
              <Prose blocks={solutionText} />
              <Button size="small" icon={Play} onClick={() => openLessonPart({ ...origin, part: 'solution' })}>
                {words.trySolution}
              </Button>
              <SolutionCode edition={edition} />
            </Help>
          )}
        </div>
      )}
    </>
  );
}
