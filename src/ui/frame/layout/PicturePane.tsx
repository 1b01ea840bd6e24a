import { useShowsEventTime } from '../../cluster/stream/stream-tab.ts';
import { ErrorBoundary } from '../../kit/controls/ErrorBoundary.tsx';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { Picture } from '../../picture/index.ts';
import { useRun } from '../../state/run/run-store.ts';

const EventTimePicture = onDemand(() => import('../../cluster/stream/event-time/EventTimePicture.tsx'));

export function PicturePane() {
  const runId = useRun((run) => run.runId);
  const showsEventTime = useShowsEventTime();
  return (
    <div className="picture-pane">
      <ErrorBoundary retryOn={runId}>{showsEventTime ? <EventTimePicture /> : <Picture />}</ErrorBoundary>
    </div>
  );
}
