import { ChevronLeft, ChevronRight, Download, Network, Rows3, TextQuote } from 'lucide-react';
import { picture as words } from '../../messages/en/picture.ts';
import { jobTitle } from '../../trace/diagram/labels.ts';
import { roundInView, type RoundInView } from '../../trace/map/subject.ts';
import type { TracedJob } from '../../trace/model/jobs.ts';
import { sumOf } from '../../trace/tallies.ts';
import { shorten } from '../../trace/wording.ts';
import { useChosenBatch } from '../cluster/stream/batch-choice.ts';
import { useHasEventTime } from '../cluster/stream/stream-tab.ts';
import { Button, IconButton } from '../kit/controls/Button.tsx';
import { Select } from '../kit/controls/Select.tsx';
import { goToFirst, useReplay } from './replay-store.ts';
import { useTrace } from './trace-store.ts';
import type { PictureModel } from './use-picture.ts';
import { chooseApplication, focusOn, useView } from './view-store.ts';

/** The characters of job titles that fit in the bar; with more, the jobs go in a list. */
const ROOM_FOR_JOBS = { alone: 64, besideLoop: 44 };

function chooseJob(job: TracedJob | undefined): void {
  if (job && useReplay.getState().step !== null) goToFirst((step) => step.kind === 'jobStarted' && step.job === job);
  useView.setState({ job: job?.id ?? null, scope: null, focus: null });
}

/** Chooses the application, the job, the loop's round and the form of the picture. */
export function ViewBar({ model: { graph, subject, whole, closeUp } }: { model: PictureModel }) {
  const { applications } = useTrace().trace;
  const hasEventTime = useHasEventTime();
  const { application, job } = graph;
  const round = closeUp && !closeUp.rounds && roundInView(graph, subject);
  const jobs = [...application.jobs.values()];
  const jobsFit =
    sumOf(jobs, (own) => jobTitle(own).length) <= (round ? ROOM_FOR_JOBS.besideLoop : ROOM_FOR_JOBS.alone);
  return (
    <div className="view-bar">
      <div className="view-choices" role="group" aria-label={words.view}>
        {hasEventTime && (
          <Button size="small" onClick={() => useChosenBatch.setState({ prefersLineage: false })}>
            {words.eventTime}
          </Button>
        )}
        {applications.length > 1 && (
          <Select
            label={words.application}
            size="small"
            value={applications.indexOf(application)}
            options={applications.map(({ name }, value) => ({ value, label: `${value + 1}. ${shorten(name, 24)}` }))}
            onChange={(index) => chooseApplication(applications[index])}
          />
        )}
        <Button size="small" variant="quiet" aria-pressed={!job} onClick={() => chooseJob(undefined)}>
          {words.wholeProgram}
        </Button>
        {jobsFit ? (
          jobs.map((own) => (
            <Button key={own.id} size="small" variant="quiet" aria-pressed={own === job} onClick={() => chooseJob(own)}>
              {jobTitle(own)}
            </Button>
          ))
        ) : (
          <Select
            label={words.job}
            size="small"
            value={job?.id ?? -1}
            options={[
              { value: -1, label: words.oneOfJobs(jobs.length) },
              ...jobs.map((own) => ({ value: own.id, label: jobTitle(own) })),
            ]}
            onChange={(id) => chooseJob(application.jobs.get(id))}
          />
        )}
      </div>
      {round && <RoundChooser {...round} />}
      <Forms hasMap={!whole} />
    </div>
  );
}

function RoundChooser({ loop: { unit, numbers }, index, earlier, later }: RoundInView) {
  return (
    <div className="round-chooser" role="group" aria-label={words.loop}>
      <IconButton
        size="small"
        label={words.earlierRound(unit)}
        icon={ChevronLeft}
        disabled={!earlier}
        onClick={() => earlier && focusOn(earlier)}
      />
      {words.nthRound(unit, numbers[index], numbers[numbers.length - 1])}
      <IconButton
        size="small"
        label={words.laterRound(unit)}
        icon={ChevronRight}
        disabled={!later}
        onClick={() => later && focusOn(later)}
      />
    </div>
  );
}

function Forms({ hasMap }: { hasMap: boolean }) {
  const { showMap, showRecords, asText } = useView();
  const save = async (format: 'svg' | 'png') => (await import('./drawing/export.ts')).exportPicture(format);
  return (
    <div className="view-forms">
      {hasMap && (
        <IconButton
          size="small"
          label={words.showMap}
          icon={Network}
          aria-pressed={showMap || !showRecords}
          disabled={!showRecords}
          onClick={() => useView.setState({ showMap: !showMap })}
        />
      )}
      <IconButton
        size="small"
        label={words.showRecords}
        icon={Rows3}
        aria-pressed={showRecords}
        onClick={() => useView.setState({ showRecords: !showRecords })}
      />
      <IconButton
        size="small"
        label={words.showText}
        icon={TextQuote}
        aria-pressed={asText}
        onClick={() => useView.setState({ asText: !asText })}
      />
      <IconButton size="small" label={words.export} icon={Download} disabled={asText} popoverTarget="export-menu" />
      <div id="export-menu" className="export-menu" popover="auto">
        {(['svg', 'png'] as const).map((format) => (
          <Button key={format} size="small" variant="quiet" popoverTarget="export-menu" onClick={() => save(format)}>
            {words.saveAs(format.toUpperCase())}
          </Button>
        ))}
      </div>
    </div>
  );
}
