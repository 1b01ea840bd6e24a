import { ArrowLeft, ExternalLink } from 'lucide-react';
import { useMemo } from 'react';
import type { Step } from '../../../../lessons/checking/attempt.ts';
import { evidenceOf } from '../../../../lessons/checking/evidence.ts';
import { piecesOf } from '../../../../lessons/checking/pieces.ts';
import { headingOf } from '../../../../lessons/format/assemble-work.ts';
import type { Lesson } from '../../../../lessons/lesson.ts';
import { codesOf } from '../../../../lessons/work.ts';
import { marking as words } from '../../../../messages/en/marking.ts';
import { buildStageGraph } from '../../../../trace/map/stage-graph.ts';
import { shorten } from '../../../../trace/wording.ts';
import { siteAddress, writeLink } from '../../../dialogs/share/link.ts';
import { Button } from '../../../kit/controls/Button.tsx';
import { useAwaited } from '../../../kit/controls/on-demand.tsx';
import { StillPicture } from '../../../picture/StillPicture.tsx';
import { HighlightedCode } from '../../editor/HighlightedCode.tsx';
import { withoutLesson } from '../../lessons/carried-lesson.ts';
import { CheckList } from '../../lessons/CheckList.tsx';
import { workOf } from '../../lessons/playground-work.ts';
import { exercisesOf } from './downloads.ts';
import type { Row } from './marking-store.ts';

const MOST_SHOWN_CHARACTERS = 20_000;
/** Browsers open an address of up to about two million. */
const MOST_LINK_CHARACTERS = 1_500_000;

async function loadRun({ handIn, runs }: Row, exercise: number, lesson: Lesson) {
  const playground = await handIn.open();
  const { language } = playground;
  const work = workOf(playground);
  const own = piecesOf(work, lesson.editions[language]!.exercises, language).filter(
    (piece) => piece.exercise === exercise,
  );
  const code = (own.length > 0 ? own.map((piece) => piece.code.trim()) : codesOf(work)).join('\n\n');
  const { trace, output } = evidenceOf(JSON.parse(await runs[exercise].text()) as Step[], exercise, lesson.seconds);
  const application = trace.applications.findLast(({ jobs }) => jobs.size > 0);
  const files = new Map([...withoutLesson(playground.files), ...lesson.files, ...lesson.hiddenFiles]);
  return {
    code,
    language,
    output,
    picture: application && { graph: { ...buildStageGraph(application, null), unrun: [] }, now: trace.length - 1 },
    hash: await writeLink({ ...playground, ...lesson.settings, files }, MOST_LINK_CHARACTERS),
  };
}

interface StudentsRunProps {
  lesson: Lesson;
  row: Row;
  exercise: number;
  onChoose(exercise: number): void;
  onBack(): void;
}

/** One exercise of one hand-in, as it ran when it was marked. */
export function StudentsRun({ lesson, row, exercise, onChoose, onBack }: StudentsRunProps) {
  const run = useAwaited(useMemo(() => loadRun(row, exercise, lesson).catch(() => undefined), [row, exercise, lesson]));
  const exercises = exercisesOf(lesson);
  const { points, checks, verdicts } = row.mark.exercises[exercise];
  return (
    <>
      <div className="field-row">
        <Button icon={ArrowLeft} autoFocus onClick={onBack}>
          {words.back}
        </Button>
        <h3 className="marking-progress">{row.mark.student}</h3>
        {exercises.map((each, at) => (
          <Button
            key={at}
            size="small"
            aria-pressed={at === exercise}
            aria-label={headingOf(each, at, false)}
            onClick={() => onChoose(at)}
          >
            {at + 1}
          </Button>
        ))}
        {run?.hash && (
          <Button size="small" icon={ExternalLink} onClick={() => open(siteAddress() + run.hash, '_blank', 'noopener')}>
            {words.openInTab}
          </Button>
        )}
      </div>
      <div className="students-run">
        <div className="lesson-body" tabIndex={0}>
          <h3>
            {headingOf(exercises[exercise], exercise, false)} ·{' '}
            {points === null ? words.byHand : words.outOf(points, exercises[exercise].points)}
          </h3>
          <CheckList checks={checks} verdicts={verdicts} />
          {run && (
            <pre>
              <HighlightedCode code={shorten(run.code, MOST_SHOWN_CHARACTERS)} language={run.language} />
            </pre>
          )}
          {run?.output && <pre>{shorten(run.output, MOST_SHOWN_CHARACTERS)}</pre>}
        </div>
        <section className="students-picture" aria-label={words.picture}>
          {run?.picture ? <StillPicture {...run.picture} /> : run && <p className="hint">{words.noJobs}</p>}
        </section>
      </div>
    </>
  );
}
