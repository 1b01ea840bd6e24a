import { Check, X } from 'lucide-react';
import type { Edition } from '../../lessons/lesson.ts';
import { Inline, Prose } from './Prose.tsx';

interface PredictionProps {
  edition: Edition;
  /** Undefined until the student has chosen. */
  chosen: number | undefined;
  onChoose(choice: number): void;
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
          </div>
        ) : (
          <p className="hint">Read the program below. It runs when you choose.</p>
        )}
      </div>
    </>
  );
}
