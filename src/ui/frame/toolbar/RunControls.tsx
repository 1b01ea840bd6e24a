import { CircleAlert, CircleCheck, CircleStop, LoaderCircle, Play, Square } from 'lucide-react';
import { useLayoutEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { PROGRAM_ID } from '../../../engine/events/sources.ts';
import { loading } from '../../../host/browser/loading.ts';
import { cells } from '../../../messages/en/cells.ts';
import { toolbar as words } from '../../../messages/en/toolbar.ts';
import { formatDuration } from '../../../trace/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { useProgress, type Progress } from '../../state/run/progress-store.ts';
import { runProgram, stopProgram } from '../../state/run/run-commands.ts';
import { useRun } from '../../state/run/run-store.ts';

const STATUSES = {
  running: { tone: 'accent', Icon: LoaderCircle },
  finished: { tone: 'success', Icon: CircleCheck },
  failed: { tone: 'danger', Icon: CircleAlert },
  stopped: { tone: 'warning', Icon: CircleStop },
};

function details({ jobs, tasks, durationMs, error, source }: Progress): string[] {
  if (error && source === PROGRAM_ID)
    return [error.site ? cells.errorOnLine({ name: error.name, line: error.site.line }) : error.name];
  const timed = durationMs !== null && source === PROGRAM_ID;
  if (jobs === 0) return timed ? [words.noJobs] : [];
  return [words.jobsAndTasks(jobs, tasks), ...(timed ? [formatDuration(durationMs)] : [])];
}

export function RunStatus() {
  const { status, runId } = useRun();
  const detail = useProgress((progress) =>
    details(progress)
      .map((part) => ` · ${part}`)
      .join(''),
  );
  const activity = useStore(loading, (state) => state.activity);
  const shown = status !== 'idle' && STATUSES[status];
  return (
    <div
      className="run-status"
      role="status"
      aria-label={words.runStatus}
      aria-busy={status === 'running'}
      data-status={status}
      data-run={runId}
    >
      {shown && (
        <>
          <strong data-tone={shown.tone}>
            <shown.Icon aria-hidden />
            {words[status]}
          </strong>
          <span>{activity && status === 'running' ? ` · ${activity}` : detail}</span>
        </>
      )}
    </div>
  );
}

export function RunButtons() {
  const running = useRun(({ status }) => status === 'running');
  const run = useRef<HTMLButtonElement>(null);
  const stop = useRef<HTMLButtonElement>(null);
  // A disabled button cannot hold the focus.
  useLayoutEffect(() => {
    if (!running && document.activeElement === stop.current) run.current?.focus();
  }, [running]);
  return (
    <>
      <Button
        ref={run}
        className="run-button"
        variant="primary"
        icon={Play}
        title={words.runKeys}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        onClick={runProgram}
      >
        {words.run}
      </Button>
      <Button
        ref={stop}
        className="run-button"
        variant={running ? 'danger' : 'plain'}
        icon={Square}
        disabled={!running}
        onClick={stopProgram}
      >
        <span className="wide-label">{words.stop}</span>
      </Button>
    </>
  );
}
