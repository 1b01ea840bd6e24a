import { ErrorBoundary } from '../../kit/controls/ErrorBoundary.tsx';
import { Picture } from '../../picture/index.ts';
import { useRun } from '../../state/run/run-store.ts';

export function PicturePane() {
  const runId = useRun((run) => run.runId);
  return (
    <div className="picture-pane">
      <ErrorBoundary retryOn={runId}>
        <Picture />
      </ErrorBoundary>
    </div>
  );
}
