import { Circle, CircleCheck, CircleX, Play } from 'lucide-react';
import type { Verdict } from '../../../lessons/judge.ts';
import type { Edition } from '../../../lessons/lesson.ts';
import type { Language } from '../../../session/run-request.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { HighlightedCode } from '../editor/HighlightedCode.tsx';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { openLessonPart } from './open-lesson.ts';
import { Inline, Prose } from './Prose.tsx';
import type { Outcome } from './use-verdicts.ts';

function CheckRow({ label, verdict }: { label: string; verdict: Verdict | undefined }) {
  const [Icon, tone, name] = !verdict
    ? [Circle, 'neutral', 'Not checked:']
    : verdict.passed
      ? [CircleCheck, 'success', 'Passed:']
      : [CircleX, 'danger', 'Not yet:'];
  return (
    <li data-tone={tone}>
      <Icon role="img" aria-label={name} />
      <span>
        <Inline text={label} />
        {verdict?.found && !verdict.passed && <small> ({verdict.found})</small>}
      </span>
    </li>
  );
}

/** The solution, with the lines that the starter lacks marked. */
function SolutionCode({ edition, language }: { edition: Edition; language: Language }) {
  const given = new Set(edition.starter.split('\n'));
  const lines = edition.solution.trimEnd().split('\n');
  return (
    <pre>
      {lines.map((line, index) => {
        const Line = given.has(line) ? 'span' : 'ins';
        return (
          <Line key={index}>
            <HighlightedCode code={`${line}\n`} language={language} />
          </Line>
        );
      })}
    </pre>
  );
}

interface ExerciseProps {
  edition: Edition;
  origin: LessonOrigin;
  outcome: Outcome;
}

export function Exercise({ edition, origin, outcome }: ExerciseProps) {
  const { exercise, checks, hint, solutionText } = edition;
  const showsSolution = origin.part === 'solution';
  return (
    <>
      <Prose blocks={showsSolution && solutionText.length > 0 ? solutionText : exercise} />
      <ul className="lesson-checks" aria-label="Checks">
        {checks.map(({ label }, index) => (
          <CheckRow key={index} label={label} verdict={Array.isArray(outcome) ? outcome[index] : undefined} />
        ))}
      </ul>
      {showsSolution ? (
        <Button size="small" onClick={() => openLessonPart({ ...origin, part: 'exercise' })}>
          Back to my code
        </Button>
      ) : (
        <div className="lesson-help">
          {hint.length > 0 && (
            <details onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: 'nearest' })}>
              <summary>Hint</summary>
              <Prose blocks={hint} />
            </details>
          )}
          <details onToggle={({ currentTarget }) => currentTarget.scrollIntoView({ block: 'nearest' })}>
            <summary>Solution</summary>
            <Prose blocks={solutionText} />
            <Button size="small" icon={Play} onClick={() => openLessonPart({ ...origin, part: 'solution' })}>
              Try the solution
            </Button>
            <SolutionCode edition={edition} language={origin.language} />
          </details>
        </div>
      )}
    </>
  );
}
