import './picture.css';
import { EmptyState } from '../kit/controls/EmptyState.tsx';
import { onDemand } from '../kit/controls/on-demand.tsx';
import { useSize } from '../kit/controls/use-size.ts';
import { useShownLesson } from '../program/lessons/shown-lesson.ts';
import { useRun } from '../state/run/run-store.ts';
import { Inspector } from './Inspector.tsx';
import { Lineage } from './Lineage.tsx';
import { useTrace } from './trace-store.ts';
import { Transport } from './Transport.tsx';
import { usePicture } from './use-picture.ts';
import { clearSelection, useView } from './view-store.ts';
import { ViewBar } from './ViewBar.tsx';

const GraphText = onDemand(() => import('./GraphText.tsx'));

export function Picture() {
  const [ref, pane] = useSize();
  const model = usePicture(pane);
  const asText = useView((view) => view.asText);
  const stale = useTrace((state) => state.stale);
  const running = useRun((run) => run.status === 'running');
  const idleText =
    useShownLesson()?.part === 'program'
      ? 'Make your prediction, and the run is drawn here.'
      : 'Run a program, and its RDDs appear here.';
  return (
    <div
      className="picture"
      data-stale={stale || undefined}
      onKeyDown={({ key }) => key === 'Escape' && clearSelection()}
    >
      {model && <ViewBar model={model} />}
      <section ref={ref} className="picture-stage" aria-label="Lineage">
        {!model && <EmptyState>{running ? 'Waiting for the first RDD…' : idleText}</EmptyState>}
        {model && (asText ? <GraphText model={model} /> : <Lineage model={model} pane={pane} />)}
        {model && <Inspector model={model} />}
        {model && stale && !running && <p className="picture-stale">From an earlier run</p>}
      </section>
      {model && <Transport following={model.following} />}
    </div>
  );
}
