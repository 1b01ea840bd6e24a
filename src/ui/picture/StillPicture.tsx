import { useMemo } from 'react';
import type { StageGraph } from '../../trace/map/stage-graph.ts';
import type { Moment } from '../../trace/model/moment.ts';
import { useSize } from '../kit/controls/use-size.ts';
import { roomIn, scaleToFill } from './drawing/Drawing.tsx';
import { fitWhole } from './graph/fit.ts';
import { Graph } from './graph/Graph.tsx';
import { fitMap, LARGEST_MAP_SCALE } from './map/map-layout.ts';
import { StageMap } from './map/StageMap.tsx';

/** A run that is only to be looked at: whole if it fits, or else its map. */
export function StillPicture({ graph, now }: { graph: StageGraph; now: Moment }) {
  const [ref, pane] = useSize();
  const drawing = useMemo(() => {
    if (pane.width === 0) return null;
    const whole = fitWhole(graph, null, roomIn(pane));
    if (whole) return <Graph graph={graph} layout={whole} now={now} following={null} pane={pane} />;
    const layout = fitMap(graph, graph.stages.at(-1), null, roomIn(pane));
    const scale = scaleToFill(layout, pane, LARGEST_MAP_SCALE);
    return <StageMap graph={graph} layout={layout} scale={scale} subject={null} now={now} following={null} />;
  }, [graph, now, pane]);
  return (
    <div ref={ref} className="lineage" inert>
      {drawing}
    </div>
  );
}
