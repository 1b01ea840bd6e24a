import './picture.css';
import { picture as words } from '../../messages/en/picture.ts';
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
  const idleText = useShownLesson()?.part === 'program' ? words.predictFirst : words.runFirst;
  return (
    <div
      className="picture"
      data-stale={stale || undefined}
      onKeyDown={({ key }) => key === 'Escape' && clearSelection()}
    >
      {model && <ViewBar model={model} />}
      <section ref={ref} className="picture-stage" aria-label={words.lineage}>
        {!model && <EmptyState>{running ? words.waiting : idleText}</EmptyState>}
        {model && (asText ? <GraphText model={model} /> : <Lineage model={model} pane={pane} />)}
        {model && <Inspector model={model} />}
        {model && stale && !running && <p className="picture-stale">{words.stale}</p>}
      </section>
      {model && <Transport following={model.following} />}
    </div>
  );
}
