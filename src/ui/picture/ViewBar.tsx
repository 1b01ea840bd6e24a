import { ChevronLeft, ChevronRight, Download, Rows3, TextQuote } from 'lucide-react';
import type { FoldedDiagram } from '../../trace/diagram/folding.ts';
import { jobTitle } from '../../trace/diagram/labels.ts';
import type { Job } from '../../trace/model/jobs.ts';
import { sumOf } from '../../trace/tallies.ts';
import { formatCount, shorten } from '../../trace/wording.ts';
import { Button, IconButton } from '../kit/controls/Button.tsx';
import { Select } from '../kit/controls/Select.tsx';
import { goToFirst, useReplay } from './replay-store.ts';
import { useTrace } from './trace-store.ts';
import { chooseApplication, useView } from './view-store.ts';

/** The characters of job titles that fit in the bar; with more, the jobs go in a list. */
const ROOM_FOR_JOBS = { alone: 64, besideLoop: 44 };

function chooseJob(job: Job | undefined): void {
  if (job && useReplay.getState().step !== null) goToFirst((step) => step.kind === 'jobStarted' && step.job === job);
  useView.setState({ job: job?.id ?? null, focus: null });
}

/** Chooses the application, the job, the loop's round and the form of the picture. */
export function ViewBar({ diagram }: { diagram: FoldedDiagram }) {
  const { applications } = useTrace().trace;
  const { application, job, loop } = diagram;
  const jobs = [...application.jobs.values()];
  const jobsFit = sumOf(jobs, (own) => jobTitle(own).length) <= (loop ? ROOM_FOR_JOBS.besideLoop : ROOM_FOR_JOBS.alone);
  return (
    <div className="view-bar">
      <div className="view-choices" role="group" aria-label="View">
        {applications.length > 1 && (
          <Select
            label="Application"
            size="small"
            value={applications.indexOf(application)}
            options={applications.map(({ name }, value) => ({ value, label: `${value + 1}. ${shorten(name, 24)}` }))}
            onChange={(index) => chooseApplication(applications[index])}
          />
        )}
        <Button size="small" variant="quiet" aria-pressed={!job} onClick={() => chooseJob(undefined)}>
          Whole program
        </Button>
        {jobsFit ? (
          jobs.map((own) => (
            <Button key={own.id} size="small" variant="quiet" aria-pressed={own === job} onClick={() => chooseJob(own)}>
              {jobTitle(own)}
            </Button>
          ))
        ) : (
          <Select
            label="Job"
            size="small"
            value={job?.id ?? -1}
            options={[
              { value: -1, label: `One of ${formatCount(jobs.length)} jobs` },
              ...jobs.map((own) => ({ value: own.id, label: jobTitle(own) })),
            ]}
            onChange={(id) => chooseJob(application.jobs.get(id))}
          />
        )}
      </div>
      {loop && <RoundChooser loop={loop} />}
      <Forms />
    </div>
  );
}

function RoundChooser({ loop: { starts, shown, unit, numbers } }: { loop: NonNullable<FoldedDiagram['loop']> }) {
  const go = (round: number) => useView.setState({ focus: starts[round] });
  return (
    <div className="round-chooser" role="group" aria-label="Loop">
      <IconButton
        size="small"
        label={`Draw an earlier ${unit.toLowerCase()}`}
        icon={ChevronLeft}
        disabled={shown === 0}
        onClick={() => go(shown - 1)}
      />
      {unit} {formatCount(numbers[shown])} of {formatCount(numbers[numbers.length - 1])}
      <IconButton
        size="small"
        label={`Draw a later ${unit.toLowerCase()}`}
        icon={ChevronRight}
        disabled={shown === starts.length - 1}
        onClick={() => go(shown + 1)}
      />
    </div>
  );
}

function Forms() {
  const showRecords = useView((view) => view.showRecords);
  const asText = useView((view) => view.asText);
  const save = async (format: 'svg' | 'png') => (await import('./graph/export-graph.ts')).exportGraph(format);
  return (
    <div className="view-forms">
      <IconButton
        size="small"
        label="Show records"
        icon={Rows3}
        aria-pressed={showRecords}
        onClick={() => useView.setState({ showRecords: !showRecords })}
      />
      <IconButton
        size="small"
        label="Show as text"
        icon={TextQuote}
        aria-pressed={asText}
        onClick={() => useView.setState({ asText: !asText })}
      />
      <IconButton size="small" label="Export the graph" icon={Download} disabled={asText} popoverTarget="export-menu" />
      <div id="export-menu" className="export-menu" popover="auto">
        {(['svg', 'png'] as const).map((format) => (
          <Button key={format} size="small" variant="quiet" popoverTarget="export-menu" onClick={() => save(format)}>
            Save as {format.toUpperCase()}
          </Button>
        ))}
      </div>
    </div>
  );
}
