import { notebook as words } from '../../../../messages/en/notebook.ts';
import type { Cell } from '../../../../notebook/notebook.ts';
import { NO_OUTPUTS } from '../../../../notebook/outputs.ts';
import { ErrorBoundary } from '../../../kit/controls/ErrorBoundary.tsx';
import { useCellRuns } from '../cell-runner.ts';
import type { JobProgress } from '../job-progress.ts';
import { OutputView } from './OutputView.tsx';
import './outputs.css';

function JobBar({ progress: { job, action, done, tasks } }: { progress: JobProgress }) {
  return (
    <label className="job-bar">
      {words.job(job, action)}
      <progress value={done} max={tasks} />
      {words.progress(done, tasks)}
    </label>
  );
}

/** What the cell is saying now, or else what it said last, here or wherever the file was made. */
export function CellOutputs({ cell, label }: { cell: Cell; label: string }) {
  const running = useCellRuns((runs) => (runs.running?.key === cell.key ? runs.running : null));
  const outputs = running?.outputs ?? cell.json.outputs ?? NO_OUTPUTS.outputs;
  return (
    <>
      <div className="cell-outputs" role="log" aria-label={label} aria-busy={running !== null}>
        <ErrorBoundary retryOn={outputs}>
          {outputs.map((output, index) => (
            <OutputView key={index} output={output} />
          ))}
        </ErrorBoundary>
      </div>
      {running?.progress && <JobBar progress={running.progress} />}
    </>
  );
}
