import { ArrowRight, Check, Link, ListChecks, Send, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { COURSE } from '../../../lessons/course.ts';
import type { Edition, Lesson } from '../../../lessons/lesson.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { DialogButton } from '../../kit/controls/DialogButton.tsx';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { useIsNotebook, useProvenance } from '../../state/playground/playground-store.ts';
import { runProgram } from '../../state/run/run-commands.ts';
import { clearRun } from '../../state/run/run-control.ts';
import { Exercise } from './Exercise.tsx';
import type { LoadedLesson } from './lesson-source.ts';
import { openLesson, openLessonPart } from './open-lesson.ts';
import { Prediction } from './Prediction.tsx';
import { noteProgress, useLessonProgress } from './progress-store.ts';
import { Prose } from './Prose.tsx';
import { closeLesson } from './shown-lesson.ts';
import { checkWork, useVerdicts, type Outcome } from './use-verdicts.ts';

const ShareLessonDialog = onDemand(() => import('./ShareLessonDialog.tsx'));
const HandInDialog = onDemand(() => import('./HandInDialog.tsx'));

type Step = 'read' | 'predict' | 'exercise';

/** A notebook has the reading among its cells. */
function stepsOf({ form }: Lesson, { text, program, question, exercises }: Edition): Step[] {
  const reads = (form === 'script' && text.length > 0) || (!question && (program !== null || exercises.length === 0));
  return [
    reads && ('read' as const),
    question && ('predict' as const),
    exercises.length > 0 && ('exercise' as const),
  ].filter((step) => !!step);
}

function describe(outcome: Outcome, part: LessonOrigin['part'], isNotebook: boolean): string {
  if (part === 'solution') return words.isSolution;
  if (!Array.isArray(outcome)) return outcome === 'notRun' && isNotebook ? words.notChecked : words[outcome];
  const all = outcome.flat();
  const passed = all.filter((verdict) => verdict.passed).length;
  return passed === all.length && passed > 0 ? words.solved : words.passCount(passed, all.length);
}

function lessonAfter(key: string): string | undefined {
  const keys = [...COURSE.keys()];
  return COURSE.has(key) ? keys[keys.indexOf(key) + 1] : undefined;
}

export function LessonSteps({ lesson, origin }: { lesson: LoadedLesson; origin: LessonOrigin }) {
  const { key, title } = lesson;
  const { part, language } = origin;
  const edition = lesson.editions[language]!;
  const steps = stepsOf(lesson, edition);
  const { predicted, solved } = useLessonProgress((all) => all[key]) ?? {};
  const isNotebook = useIsNotebook();
  const outcome = useVerdicts(
    lesson,
    edition,
    part !== 'program' && edition.exercises.some(({ checks }) => checks.length > 0),
  );
  const isResumed = useProvenance(({ saved }) => saved !== null);
  const startsAtTop = part === 'program' || (edition.program === null && !isResumed);
  const [chosen, setStep] = useState<Step>(startsAtTop ? steps[0] : steps.at(-1)!);
  const stepOfPart = part !== 'program' ? 'exercise' : edition.question ? 'predict' : 'read';
  const step = chosen === 'read' || edition.program === null ? chosen : stepOfPart;
  const passes = part === 'exercise' && Array.isArray(outcome) && outcome.flat().every(({ passed }) => passed);
  const done = { read: false, predict: predicted?.[language] !== undefined, exercise: solved };
  const [nextStep, nextLesson] = [steps.at(steps.indexOf(step) + 1), lessonAfter(key)];

  useEffect(() => {
    if (passes) noteProgress(key, { solved: true });
  }, [key, passes]);

  /** The text can be read beside any code. The other two steps go with what the editor holds. */
  async function goTo(wanted: Step): Promise<void> {
    const needsProgram = edition.program !== null && (wanted === 'predict' || (wanted === 'read' && !edition.question));
    if (needsProgram && part !== 'program') await openLessonPart({ ...origin, part: 'program' });
    if (wanted === 'exercise' && part === 'program') await openLessonPart({ ...origin, part: 'exercise' });
    setStep(wanted);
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
        {steps.length > 1 && (
          <nav aria-label={words.steps}>
            {steps.map((own) => (
              <button key={own} type="button" aria-current={own === step && 'step'} onClick={() => goTo(own)}>
                {words[own]}
                {done[own] && <Check role="img" aria-label={words.doneMark} />}
              </button>
            ))}
          </nav>
        )}
        <IconButton size="small" label={words.close} icon={X} onClick={closeLesson} />
      </header>
      <div key={`${step} ${part}`} className="lesson-body" role="group" aria-label={words[step]} tabIndex={0}>
        {step === 'read' && <Prose blocks={edition.text} />}
        {step === 'predict' && (
          <Prediction question={edition.question!} chosen={predicted?.[language]} onChoose={choose} />
        )}
        {step === 'exercise' && <Exercise lesson={lesson} edition={edition} origin={origin} outcome={outcome} />}
      </div>
      <footer data-tone={passes ? 'success' : undefined}>
        <DialogButton dialog={ShareLessonDialog} variant="quiet" size="small" icon={Link}>
          {words.share}
        </DialogButton>
        <span role="status" aria-label={words.status}>
          {step === 'exercise' && describe(outcome, part, isNotebook)}
        </span>
        {step === 'exercise' && (isNotebook || edition.exercises.length > 1) && (
          <Button size="small" icon={ListChecks} onClick={() => checkWork(lesson, edition)}>
            {words.check}
          </Button>
        )}
        {step === 'exercise' && lesson.isAssignment && (
          <DialogButton dialog={HandInDialog} variant="primary" size="small" icon={Send}>
            {words.handIn}
          </DialogButton>
        )}
        {(nextStep || nextLesson) && (
          <Button
            size="small"
            variant={step === 'read' || done[step] ? 'primary' : 'plain'}
            onClick={() => (nextStep ? goTo(nextStep) : openLesson(nextLesson!))}
          >
            {nextStep === 'predict' ? words.nextPredict : nextStep ? words.nextExercise : words.nextLesson}
            <ArrowRight aria-hidden />
          </Button>
        )}
      </footer>
    </>
  );
}
