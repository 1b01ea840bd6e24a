import { Check, RotateCcw, X } from 'lucide-react';
import type { Question } from '../../../lessons/lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Inline, Prose } from './Prose.tsx';

interface PredictionProps {
  question: Question;
  /** Undefined until the student has chosen. */
  chosen: number | undefined;
  /** Undefined takes the choice back, as a teacher does before the next class. */
  onChoose(choice: number | undefined): void;
}

export function Prediction({ question: { text: asked, choices, answer }, chosen, onChoose }: PredictionProps) {
  const answered = chosen !== undefined;
  const wasRight = answered && choices[chosen]?.correct;
  return (
    <>
      <Prose blocks={asked} />
      <div className="lesson-choices" role="group" aria-label={words.choices}>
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
              {tone &&
                (correct ? (
                  <Check role="img" aria-label={words.rightMark} />
                ) : (
                  <X role="img" aria-label={words.wrongMark} />
                ))}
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
            <strong>{wasRight ? words.right : words.notQuite}</strong>
            <Prose blocks={answer} />
            <Button size="small" variant="quiet" icon={RotateCcw} onClick={() => onChoose(undefined)}>
              {words.askAgain}
            </Button>
          </div>
        ) : (
          <p className="lesson-aside">{words.readFirst}</p>
        )}
      </div>
    </>
  );
}
