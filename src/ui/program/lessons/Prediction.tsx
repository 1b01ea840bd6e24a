import { Check, RotateCcw, X } from 'lucide-react';
import type { Edition } from '../../../lessons/lesson.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Inline, Prose } from './Prose.tsx';

interface PredictionProps {
  edition: Edition;
  /** Undefined until the student has chosen. */
  chosen: number | undefined;
  /** Undefined takes the choice back, as a teacher does before the next class. */
  onChoose(choice: number | undefined): void;
}

export function Prediction({ edition: { question, choices, answer }, chosen, onChoose }: PredictionProps) {
  const answered = chosen !== undefined;
  const wasRight = answered && choices[chosen]?.correct;
  return (
    <>
      <Prose blocks={question} />
      <div className="lesson-choices" role="group" aria-label="Choices">
        {choices.map(({ text, correct }, index) => {
          const tone = answered && correct ? 'success' : index === chosen ? 'danger' : undefined;
          if (answered && !tone) return null;
          return (
            <button
              key={index}
              type="button"
              data-tone={tone}
              aria-disabled={answered}
              onClick={() => answered || onChoose(index)}
            >
              {tone && (correct ? <Check role="img" aria-label="Right:" /> : <X role="img" aria-label="Wrong:" />)}
              <span>
                <Inline text={text} />
              </span>
            </button>
          );
        })}
      </div>
      <div aria-live="polite">
        {answered ? (
          <div className="lesson-answer">
            <strong>{wasRight ? 'Right. ' : 'Not quite. '}</strong>
            <Prose blocks={answer} />
            <Button size="small" variant="quiet" icon={RotateCcw} onClick={() => onChoose(undefined)}>
              Ask again
            </Button>
          </div>
        ) : (
          <p className="lesson-aside">Read the program below. It runs when you choose.</p>
        )}
      </div>
    </>
  );
}
