import './map.css';
import type { Following } from '../../../trace/follow.ts';
import type { StageRun } from '../../../trace/map/folding.ts';
import type { StageGraph } from '../../../trace/map/stage-graph.ts';
import { focusInside, type Subject } from '../../../trace/map/subject.ts';
import type { Moment } from '../../../trace/model/moment.ts';
import { maxOf, sumOf } from '../../../trace/tallies.ts';
import { Drawing } from '../drawing/Drawing.tsx';
import { focusOn } from '../view-store.ts';
import { labelOf, type MapLayout } from './map-layout.ts';
import { MapBox } from './MapBox.tsx';
import { MapEdges } from './MapEdges.tsx';

interface MapProps {
  graph: StageGraph;
  layout: MapLayout;
  scale: number;
  /** What the close-up shows. */
  subject: Subject | null;
  now: Moment;
  following: Following | null;
}

const timeOf = (run: StageRun | null, now = Infinity): number =>
  sumOf(run ?? [], ({ ms, endsAt }) => (endsAt <= now ? ms : 0));

export function StageMap({ graph, layout, scale, subject, now, following }: MapProps) {
  const longest = maxOf(layout.boxes, ({ run }) => timeOf(run)) || 1;
  const isChosen = (run: StageRun | null) =>
    subject !== null &&
    (run ? run.some((own) => own === subject.stage || own === subject.writer) : subject.stage === null);
  return (
    <Drawing size={layout} scale={scale}>
      <MapEdges graph={graph} edges={layout.edges} subject={subject} now={now} />
      {layout.boxes.map(({ run, ...place }) => (
        <MapBox
          key={run ? focusInside(graph, run).stage : 'unrun'}
          place={place}
          run={run}
          label={labelOf(graph, run, layout.mostLines, now)}
          share={timeOf(run, now) / longest}
          isChosen={isChosen(run)}
          isFollowed={
            following !== null &&
            run !== null &&
            run.some(({ rdds }) => rdds.some(({ id }) => following.records.has(id)))
          }
          onChoose={() => focusOn(focusInside(graph, run))}
        />
      ))}
    </Drawing>
  );
}
