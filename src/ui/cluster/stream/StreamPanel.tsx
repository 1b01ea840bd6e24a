import './stream.css';
import { Pause, Play, StepForward } from 'lucide-react';
import { streamPanel as words } from '../../../messages/en/streamPanel.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { StreamBatch, StreamRun } from '../../../trace/model/libraries.ts';
import { sampledUpTo } from '../../../trace/query/batches.ts';
import { intervalOf, jobsOf, numberOf } from '../../../trace/stream-view.ts';
import { formatDuration, joinParts } from '../../../trace/wording.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { useView } from '../../picture/view-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { chooseQuery, followLatest, showJob, useChosenBatch } from './batch-choice.ts';
import { BatchStrip } from './BatchStrip.tsx';
import { steer, stepClock } from './feed-store.ts';
import { QueryTables } from './QueryTables.tsx';
import { Sources } from './Sources.tsx';
import { useHasEventTime, useShowsEventTime } from './stream-tab.ts';
import { StreamTable } from './StreamTable.tsx';
import { useStream } from './use-stream.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 5, 10].map((value) => ({ value, label: `${value}×` }));
const MOST_TABLES = 8;
const MOST_JOBS = 3;
/** A shorter wait is the ordinary cost of starting a batch. */
const NOTABLE_WAIT_MS = 20;

function ClockControls({ run, isLive }: { run: StreamRun; isLive: boolean }) {
  const { paused, speed } = run;
  return (
    <div className="stream-clock" role="group" aria-label={words.clock}>
      <IconButton
        size="small"
        label={paused ? words.resume : words.pause}
        icon={paused ? Play : Pause}
        disabled={!isLive}
        onClick={() => steer({ kind: 'setClock', paused: !paused, speed })}
      />
      <IconButton
        size="small"
        label={words.next}
        icon={StepForward}
        disabled={!isLive}
        onClick={() => stepClock(run)}
      />
      <Select<number>
        label={words.speed}
        size="small"
        value={speed}
        options={SPEEDS}
        disabled={!isLive}
        onChange={(chosen) => steer({ kind: 'setClock', paused, speed: chosen })}
      />
    </div>
  );
}

function showLineageOf(job: number): void {
  useChosenBatch.setState({ prefersLineage: true });
  showJob(job);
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
  const [job, showsEventTime] = [useView((view) => view.job), useShowsEventTime()];
  const shownJob = showsEventTime ? null : job;
  const { start, end } = batch;
  const waitedMs = start ? start.time - batch.time : 0;
  const intervalMs = intervalOf(run, batch);
  const took = (time: string): string =>
    intervalMs ? words.tookOf(time, formatDuration(intervalMs / run.speed)) : words.took(time);
  return (
    <>
      <span>
        <strong>{`${words.batch(numberOf(batch))} `}</strong>
        {joinParts(
          start && end ? took(formatDuration(end.time - start.time)) : words.unfinished,
          waitedMs > NOTABLE_WAIT_MS && words.queuedFor(formatDuration(waitedMs)),
        )}
      </span>
      <span className="chips">
        {jobsOf(application, batch)
          .slice(0, MOST_JOBS)
          .map(({ id }) => (
            <Button
              key={id}
              size="small"
              variant="quiet"
              aria-pressed={id === shownJob}
              onClick={() => showLineageOf(id)}
            >
              {words.job(id)}
            </Button>
          ))}
      </span>
    </>
  );
}

/** A stream's clock, batches, sources, windows and state, up to the moment that the picture shows. */
export default function StreamPanel() {
  const [stream, hasEventTime, showsEventTime] = [useStream(), useHasEventTime(), useShowsEventTime()];
  const chosen = useChosenBatch((choice) => choice.batch);
  const hasSandbox = useRun((state) => state.handle !== null);
  const job = useView((view) => view.job);
  if (!stream) return <EmptyState>{words.empty}</EmptyState>;
  const { application, run, batches, shown, queries, query } = stream;
  const isLive = hasSandbox && !run.stopped;
  const drawn = batches.find(({ jobs }) => job !== null && jobs.includes(job));
  const tables = run.streams.filter(({ kind }) => kind === 'window' || kind === 'state').slice(0, MOST_TABLES);
  return (
    <div className="panel stream" data-without-strip={showsEventTime || undefined}>
      <div className="panel-bar">
        <ClockControls run={run} isLive={isLive} />
        {queries.length > 1 && (
          <Select<number>
            label={words.query}
            size="small"
            value={query!}
            options={queries.map(({ id, name }) => ({ value: id, label: name ?? words.nthQuery(id + 1) }))}
            onChange={chooseQuery}
          />
        )}
        {shown ? (
          <BatchFacts application={application} run={run} batch={shown} />
        ) : (
          <span className="muted">
            {run.streams.length > 0 ? words.every(formatDuration(run.intervalMs)) : words.noBatchYet}
          </span>
        )}
        <span className="spacer" />
        {!showsEventTime && drawn && drawn !== shown && (
          <span className="muted">{words.pictureIsOf(numberOf(drawn))}</span>
        )}
        <Button size="small" variant="quiet" aria-pressed={!chosen} onClick={followLatest}>
          {words.follow}
        </Button>
      </div>
      {!showsEventTime && <BatchStrip application={application} run={run} batches={batches} shown={shown} />}
      <div className="stream-cards">
        {run.feeds.length > 0 && <Sources feeds={run.feeds} batch={shown} isLive={isLive} generates={!hasEventTime} />}
        <QueryTables batches={sampledUpTo(batches, shown)} />
        {tables.map((stream) => (
          <StreamTable key={stream.id} application={application} run={run} stream={stream} batch={shown?.number ?? 0} />
        ))}
      </div>
    </div>
  );
}
