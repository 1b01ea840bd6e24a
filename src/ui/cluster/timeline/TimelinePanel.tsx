import './timeline.css';
import { Plus } from 'lucide-react';
import { memo, useMemo, useState, type CSSProperties } from 'react';
import { LIMITS } from '../../../engine/limits.ts';
import { common } from '../../../messages/en/common.ts';
import { timeline as words } from '../../../messages/en/timeline.ts';
import { say } from '../../../messages/say.ts';
import { isAlive, slowdownMs } from '../../../trace/cluster-state.ts';
import { jobTitle } from '../../../trace/diagram/labels.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { TracedExecutor } from '../../../trace/model/jobs.ts';
import { happened, LATEST, type Moment } from '../../../trace/model/moment.ts';
import { layOutTimeline, positionAt, type Timeline } from '../../../trace/timeline.ts';
import { formatDuration } from '../../../trace/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { Select } from '../../kit/controls/Select.tsx';
import { useLocale } from '../../state/locale-store.ts';
import { breakCluster, SLOWDOWN_MS, useCanBreak } from '../faults/break-cluster.ts';
import { ExecutorName } from '../../picture/ExecutorName.tsx';
import { useMoment } from '../../picture/replay-store.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { useApplication, useJob } from '../../picture/view-store.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { useLog } from '../../program/logs/log-store.ts';
import { runProgram } from '../../state/run/run-commands.ts';
import { useRun } from '../../state/run/run-store.ts';
import { lanesStyle, spanStyle, TaskBars } from './TaskBars.tsx';

/** With more tasks than this, the timeline narrows to the job in view. */
const MOST_TASKS_OF_ALL_JOBS = 60;
/** The share of the axis that a job needs to show its number, and its title. */
const NARROWEST_JOB = { number: 0.04, title: 0.1 };
const PACES = [0, 500, 1500, 3000];

export function TimelinePanel() {
  const application = useApplication();
  if (!application) return <EmptyState>{words.empty}</EmptyState>;
  return <Executors application={application} />;
}

function Executors({ application }: { application: TracedApplication }) {
  const { trace, version } = useTrace();
  const now = useMoment();
  const chosen = useJob();
  const canBreak = useCanBreak();
  const isRealSpark = useLog((log) => log.application !== null);
  const [wantsScale, setToScale] = useState<boolean | null>(null);
  const toScale = wantsScale ?? isRealSpark;
  const job = application.tasks.size > MOST_TASKS_OF_ALL_JOBS ? chosen : null;
  const timeline = useMemo(
    () => layOutTimeline(job ? [job] : [...application.jobs.values()], version > 0 ? trace.time : 0, toScale),
    [application, job, trace, version, toScale],
  );
  const executors = [...application.executors.values()];
  const living = executors.filter((executor) => isAlive(application, executor.id, now)).length;
  return (
    <div className="panel">
      <div
        className="timeline"
        role="group"
        aria-label={words.executors}
        data-crowded={executors.length > 3 || undefined}
      >
        <JobTitles jobs={timeline.jobs} />
        {executors.map((executor) => (
          <div key={executor.id} className="timeline-row" role="group" aria-label={common.executor(executor.id)}>
            <ExecutorControls application={application} executor={executor} now={now} />
            <div className="timeline-track" style={lanesStyle(timeline.bars.get(executor.id))}>
              <TaskBars bars={timeline.bars.get(executor.id)} />
              {executor.removed && (
                <span
                  className="timeline-death"
                  style={spanStyle({ start: positionAt(timeline, executor.removed.at), end: 1 })}
                />
              )}
            </div>
          </div>
        ))}
        {now !== LATEST && (
          <div className="timeline-future" style={{ '--now': positionAt(timeline, now) } as CSSProperties} />
        )}
      </div>
      <div className="panel-bar">
        <Button
          size="small"
          icon={Plus}
          disabled={!canBreak || living >= LIMITS.executors}
          onClick={() => breakCluster({ kind: 'addExecutor' })}
        >
          {words.add}
        </Button>
        <PaceChooser />
        <span className="spacer" />
        <label className="switch" title={words.toScaleHint}>
          <input
            type="checkbox"
            role="switch"
            checked={toScale}
            onChange={(event) => setToScale(event.target.checked)}
          />
          {words.toScale}
        </label>
        <span className="muted">{formatDuration(timeline.durationMs)}</span>
      </div>
    </div>
  );
}

const JobTitles = memo(function JobTitles({ jobs }: Pick<Timeline, 'jobs'>) {
  useLocale();
  return (
    <div className="timeline-jobs">
      {jobs
        .filter(({ start, end }) => end - start >= NARROWEST_JOB.number)
        .map((span) => (
          <span key={span.job.id} style={spanStyle(span)}>
            {span.end - span.start >= NARROWEST_JOB.title ? jobTitle(span.job) : span.job.id}
          </span>
        ))}
    </div>
  );
});

function ExecutorControls({
  application,
  executor,
  now,
}: {
  application: TracedApplication;
  executor: TracedExecutor;
  now: Moment;
}) {
  const { id, removed } = executor;
  const usable = useCanBreak() && executor.at <= now;
  const slow = slowdownMs(application, id, now) > 0;
  return (
    <div className="timeline-executor">
      <ExecutorName id={id} />
      {happened(removed, now) ? (
        <span className="badge" data-tone="danger" title={say(removed.reason)}>
          {words.dead}
        </span>
      ) : (
        <>
          <Button
            size="small"
            aria-label={words.killExecutor(id)}
            disabled={!usable}
            onClick={() => breakCluster({ kind: 'killExecutor', executor: id })}
          >
            {words.kill}
          </Button>
          <Button
            size="small"
            aria-label={words.slowExecutor(id)}
            aria-pressed={slow}
            disabled={!usable}
            onClick={() => breakCluster({ kind: 'slowExecutor', executor: id, delayMs: slow ? 0 : SLOWDOWN_MS })}
          >
            {words.slow}
          </Button>
        </>
      )}
    </div>
  );
}

/** Slow live mode, in which the scheduler itself waits between tasks. */
function PaceChooser() {
  const paceMs = usePlayground((playground) => playground.paceMs);
  const options = [...new Set([...PACES, paceMs])].map((value) => ({
    value,
    label: value === 0 ? words.fullSpeed : words.slowLive(value / 1000),
  }));
  function choose(value: number): void {
    editPlayground({ paceMs: value });
    const { status, handle } = useRun.getState();
    handle?.setPace(value);
    if (status !== 'running' && value > 0) runProgram();
  }
  return <Select label={words.pace} size="small" value={paceMs} options={options} onChange={choose} />;
}
