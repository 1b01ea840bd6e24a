import { isBroadcast, recordsCrossing, sayCrossing } from '../../../trace/map/crossings.ts';
import type { StageGraph } from '../../../trace/map/stage-graph.ts';
import type { Subject } from '../../../trace/map/subject.ts';
import { LATEST, type Moment } from '../../../trace/model/moment.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { asButton, Pill, PILL_HEIGHT } from '../drawing/Drawing.tsx';
import { curve, pointOnBend, type Point } from '../drawing/geometry.ts';
import { focusOn } from '../view-store.ts';
import { edgeText, type MapEdge } from './map-layout.ts';

const WIDTH = { least: 1.75, most: 7 };
/** Lines stay thin in a map whose largest shuffle is smaller than this. */
const FEW_RECORDS = 60;
/** Between two lines that end at one box. */
const PORT_GAP = 12;

function endsOf(edge: MapEdge, edges: readonly MapEdge[]): [Point, Point] {
  const { from, to } = edge;
  const levelOf = (own: MapEdge) => own.lanes.at(-1)?.[1].y ?? own.from.y + own.from.height / 2;
  const arriving = edges.filter((own) => own.to === to).sort((a, b) => levelOf(a) - levelOf(b));
  const offset =
    (arriving.indexOf(edge) - (arriving.length - 1) / 2) * Math.min(PORT_GAP, to.height / (arriving.length + 1));
  return [
    { x: from.x + from.width, y: from.y + from.height / 2 },
    { x: to.x, y: to.y + to.height / 2 + offset },
  ];
}

interface EdgesProps {
  graph: StageGraph;
  edges: readonly MapEdge[];
  subject: Subject | null;
  now: Moment;
}

/** The shuffles and broadcasts, wider where more records crossed. Their counts are drawn over all the lines. */
export function MapEdges({ graph, edges, subject, now }: EdgesProps) {
  const heaviest = maxOf(edges, ({ crossing }) => recordsCrossing(graph, crossing, LATEST) ?? 0);
  const taken: Point[] = [];
  const drawn = edges.map((edge) => {
    const { crossing, lanes } = edge;
    const [start, end] = endsOf(edge, edges);
    const records = recordsCrossing(graph, crossing, now);
    const middle = pointOnBend(start, lanes[0]?.[0] ?? end, 0.5);
    // Lines from one box that share a lane share their count too.
    const isClear = taken.every(({ x, y }) => x !== middle.x || Math.abs(y - middle.y) >= PILL_HEIGHT);
    if (isClear) taken.push(middle);
    const { reader, shuffle } = crossing.inputs[0];
    return {
      path: curve(start, end, lanes),
      width: WIDTH.least + (WIDTH.most - WIDTH.least) * Math.sqrt((records ?? 0) / Math.max(heaviest, FEW_RECORDS)),
      count: isClear && edgeText(graph, crossing, now),
      middle,
      kind: isBroadcast(crossing) ? 'broadcast' : records === null ? 'planned' : 'shuffle',
      isChosen: crossing.inputs.some((input) => input.from === subject?.writer && input.reader === subject.stage),
      button: asButton(sayCrossing(graph, crossing, now), () =>
        focusOn({ stage: reader.stage.id, shuffle: shuffle ?? undefined }),
      ),
    };
  });
  return (
    <>
      {drawn.map(({ path, width, kind, isChosen, button }, index) => (
        <g key={index} className="map-edge" data-kind={kind} aria-pressed={isChosen} {...button}>
          <title>{button['aria-label']}</title>
          <path d={path} strokeWidth={width} />
        </g>
      ))}
      {drawn.map(
        ({ count, middle, kind, isChosen, button }, index) =>
          count && (
            <g
              key={index}
              className="map-count"
              data-chosen={isChosen || undefined}
              onClick={button.onClick}
              aria-hidden
            >
              <title>{button['aria-label']}</title>
              <Pill kind={kind} text={count} {...middle} />
            </g>
          ),
      )}
    </>
  );
}
