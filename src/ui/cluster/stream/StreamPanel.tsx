import './stream.css';
import { Pause, Play, StepForward } from 'lucide-react';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { StreamBatch, StreamRun } from '../../../trace/model/libraries.ts';
import { happened } from '../../../trace/model/moment.ts';
import { jobsOf } from '../../../trace/stream-view.ts';
import { formatDuration, joinParts } from '../../../trace/wording.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { useMoment } from '../../picture/replay-store.ts';
import { useApplication, useView } from '../../picture/view-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { followLatest, showJob, useChosenBatch } from './batch-choice.ts';
import { BatchStrip } from './BatchStrip.tsx';
import { steer, stepClock } from './feed-store.ts';
import { Sources } from './Sources.tsx';
import { StreamTable } from './StreamTable.tsx';

const SPEEDS = [0.25, 0.5, 1, 2, 5, 10].map((value) => ({ value, label: `${value}×` }));
const MOST_TABLES = 8;
const MOST_JOBS = 3;
/** A shorter wait is the ordinary cost of starting a batch. */
const NOTABLE_WAIT_MS = 20;

function ClockControls({ run, isLive }: { run: StreamRun; isLive: boolean }) {
  const { paused, speed } = run;
  return (
    <div className="stream-clock" role="group" aria-label="Stream clock">
      <IconButton
        size="small"
        label={paused ? 'Resume the clock' : 'Pause the clock'}
        icon={paused ? Play : Pause}
        disabled={!isLive}
        onClick={() => steer({ kind: 'setClock', paused: !paused, speed })}
      />
      <IconButton
        size="small"
        label="Next batch"
        icon={StepForward}
        disabled={!isLive}
        onClick={() => stepClock(run)}
      />
      <Select<number>
        label="Clock speed"
        size="small"
        value={speed}
        options={SPEEDS}
        disabled={!isLive}
        onChange={(chosen) => steer({ kind: 'setClock', paused, speed: chosen })}
      />
    </div>
  );
}

function BatchFacts({
  application,
  run,
  batch,
}: {
  application: TracedApplication;
  run: StreamRun;
  batch: StreamBatch;
}) {
  const shownJob = useView((view) => view.job);
  const { start, end } = batch;
  const waitedMs = start ? start.time - batch.time : 0;
  const interval = `its ${formatDuration(run.intervalMs / run.speed)} interval`;
  return (
    <>
      <span>
        <strong>{`Batch ${batch.number} `}</strong>
        {joinParts(
          start && end ? `took ${formatDuration(end.time - start.time)} of ${interval}` : 'has not ended',
          waitedMs > NOTABLE_WAIT_MS && `queued for ${formatDuration(waitedMs)}`,
        )}
      </span>
      <span className="chips">
        {jobsOf(application, batch)
          .slice(0, MOST_JOBS)
          .map(({ id }) => (
            <Button key={id} size="small" variant="quiet" aria-pressed={id === shownJob} onClick={() => showJob(id)}>
              {`Job ${id}`}
            </Button>
          ))}
      </span>
    </>
  );
}

/** A stream's clock, batches, sources, windows and state, up to the moment that the picture shows. */
export default function StreamPanel() {
  const [application, now] = [useApplication(), useMoment()];
  const chosen = useChosenBatch((choice) => choice.batch);
  const hasSandbox = useRun((state) => state.handle !== null);
  const job = useView((view) => view.job);
  const run = application?.stream;
  if (!run) return <EmptyState>The batches of a stream appear here.</EmptyState>;
  const isLive = hasSandbox && !run.stopped;
  const batches = [...run.batches.values()].filter((batch) => happened(batch, now));
  const latest = batches.findLast((batch) => happened(now === Infinity ? batch.end : batch.start, now));
  const shown = chosen && batches.includes(chosen) ? chosen : latest;
  const drawn = batches.find(({ jobs }) => job !== null && jobs.includes(job));
  const tables = run.streams.filter(({ kind }) => kind === 'window' || kind === 'state').slice(0, MOST_TABLES);
  return (
    <div className="panel stream">
      <div className="panel-bar">
        <ClockControls run={run} isLive={isLive} />
        {shown ? (
          <BatchFacts application={application} run={run} batch={shown} />
        ) : (
          <span className="muted">{`A batch every ${formatDuration(run.intervalMs)}`}</span>
        )}
        <span className="spacer" />
        {drawn && drawn !== shown && <span className="muted">{`The picture is of batch ${drawn.number}`}</span>}
        <Button size="small" variant="quiet" aria-pressed={!chosen} onClick={followLatest}>
          Follow
        </Button>
      </div>
      <BatchStrip application={application} run={run} batches={batches} shown={shown} />
      <div className="stream-cards">
        {run.feeds.length > 0 && <Sources feeds={run.feeds} batch={shown} isLive={isLive} />}
        {tables.map((stream) => (
          <StreamTable key={stream.id} application={application} run={run} stream={stream} batch={shown?.number ?? 0} />
        ))}
      </div>
    </div>
  );
}
