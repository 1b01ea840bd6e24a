import { ArrowRight, Check, Link, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { COURSE } from '../../../lessons/course.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { DialogButton } from '../../kit/controls/DialogButton.tsx';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { runProgram } from '../../state/run/run-commands.ts';
import { clearRun } from '../../state/run/run-control.ts';
import { Exercise } from './Exercise.tsx';
import type { LoadedLesson } from './lesson-source.ts';
import { openLesson, openLessonPart } from './open-lesson.ts';
import { Prediction } from './Prediction.tsx';
import { noteProgress, useLessonProgress } from './progress-store.ts';
import { Prose } from './Prose.tsx';
import { closeLesson } from './shown-lesson.ts';
import { useVerdicts, type Outcome } from './use-verdicts.ts';

const ShareLessonDialog = onDemand(() => import('./ShareLessonDialog.tsx'));

const STEPS = ['Read', 'Predict', 'Exercise'] as const;
type Step = (typeof STEPS)[number];

const UNJUDGED = { running: 'Checking…', failed: 'See the error in Output', notRun: 'Run to check' };

function describe(outcome: Outcome, part: LessonOrigin['part']): string {
  if (part === 'solution') return 'This is the solution';
  if (!Array.isArray(outcome)) return UNJUDGED[outcome];
  const passed = outcome.filter((verdict) => verdict.passed).length;
  return passed === outcome.length ? 'Solved!' : `${passed} of ${outcome.length} pass`;
}

function lessonAfter(key: string): string | undefined {
  const keys = [...COURSE.keys()];
  return COURSE.has(key) ? keys[keys.indexOf(key) + 1] : undefined;
}

export function LessonSteps({ lesson, origin }: { lesson: LoadedLesson; origin: LessonOrigin }) {
  const { key, title } = lesson;
  const { part, language } = origin;
  const edition = lesson.editions[language]!;
  const { predicted, solved } = useLessonProgress((all) => all[key]) ?? {};
  const outcome = useVerdicts(edition.checks);
  // The text can be read beside any code. The other two steps go with what the editor holds.
  const [reading, setReading] = useState(part === 'program');
  const stepOfPart: Step = part === 'program' ? 'Predict' : 'Exercise';
  const step = reading ? 'Read' : stepOfPart;
  const passes = part === 'exercise' && Array.isArray(outcome) && outcome.every(({ passed }) => passed);
  const done = { Read: false, Predict: predicted?.[language] !== undefined, Exercise: solved };
  const [nextStep, nextLesson] = [STEPS.at(STEPS.indexOf(step) + 1), lessonAfter(key)];

  useEffect(() => {
    if (passes) noteProgress(key, { solved: true });
  }, [key, passes]);

  async function goTo(wanted: Step): Promise<void> {
    if (wanted !== 'Read' && wanted !== stepOfPart) {
      await openLessonPart({ ...origin, part: wanted === 'Predict' ? 'program' : 'exercise' });
    }
    setReading(wanted === 'Read');
  }

  function choose(choice: number | undefined): void {
    noteProgress(key, { predicted: { ...predicted, [language]: choice } });
    if (choice === undefined) clearRun('idle');
    else runProgram();
  }

  return (
    <>
      <header>
        <h2 title={title}>{title}</h2>
        <nav aria-label="Steps of the lesson">
          {STEPS.map((own) => (
            <button key={own} type="button" aria-current={own === step && 'step'} onClick={() => goTo(own)}>
              {own}
              {done[own] && <Check role="img" aria-label="done" />}
            </button>
          ))}
        </nav>
        <IconButton size="small" label="Close the lesson" icon={X} onClick={closeLesson} />
      </header>
      <div key={`${step} ${part}`} className="lesson-body" role="group" aria-label={step} tabIndex={0}>
        {step === 'Read' && <Prose blocks={edition.text} />}
        {step === 'Predict' && <Prediction edition={edition} chosen={predicted?.[language]} onChoose={choose} />}
        {step === 'Exercise' && <Exercise edition={edition} origin={origin} outcome={outcome} />}
      </div>
      <footer data-tone={passes ? 'success' : undefined}>
        <DialogButton dialog={ShareLessonDialog} variant="quiet" size="small" icon={Link}>
          Share this lesson
        </DialogButton>
        <span role="status" aria-label="Exercise status">
          {step === 'Exercise' && describe(outcome, part)}
        </span>
        {(nextStep || nextLesson) && (
          <Button
            size="small"
            variant={step === 'Read' || done[step] ? 'primary' : 'plain'}
            onClick={() => (nextStep ? goTo(nextStep) : openLesson(nextLesson!))}
          >
            Next{nextStep ? `: ${nextStep.toLowerCase()}` : ' lesson'}
            <ArrowRight aria-hidden />
          </Button>
        )}
      </footer>
    </>
  );
}
