import { Circle, CircleCheck, CircleX, Play } from 'lucide-react';
import type { Verdict } from '../../lessons/judge.ts';
import type { Edition } from '../../lessons/lesson.ts';
import { Button } from '../controls/Button.tsx';
import type { LessonOrigin } from '../playground/address.ts';
import { openLessonPart } from './open-lesson.ts';
import { CodeBlock, Inline, Prose } from './Prose.tsx';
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
        {verdict?.found && !verdict.passed && <small> (now {verdict.found})</small>}
      </span>
    </li>
  );
}

interface ExerciseProps {
  edition: Edition;
  origin: LessonOrigin;
  outcome: Outcome;
}

export function Exercise({ edition, origin, outcome }: ExerciseProps) {
  const { exercise, checks, hint, solution, solutionText } = edition;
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
            <CodeBlock code={solution} language={origin.language} />
            <Prose blocks={solutionText} />
            <Button size="small" icon={Play} onClick={() => openLessonPart({ ...origin, part: 'solution' })}>
              Try the solution
            </Button>
          </details>
        </div>
      )}
    </>
  );
}
