import type { SketchOf } from '../../../engine/events/sketch-schema.ts';
import { rounds as words } from '../../../messages/en/rounds.ts';
import { executorColour } from '../../kit/theme/executor-colour.ts';
import { briefNumber, extentOf, linear } from './scale.ts';
import { useSize } from '../../kit/controls/use-size.ts';

type Point = [x: number, y: number];

const MARGIN = 14;
/** Neighbouring clusters differ in shape as well as in colour. */
const MARKS = [
  'm-3,0a3,3 0 1 0 6,0a3,3 0 1 0-6,0',
  'm-2.7,-2.7h5.4v5.4h-5.4z',
  'm0,-3.5l3.5,6h-7z',
  'm0,-3.7l3.7,3.7l-3.7,3.7l-3.7,-3.7z',
];

function nearest([x, y]: Point, centres: readonly Point[]): number {
  const distances = centres.map((centre) => Math.hypot(centre[0] - x, centre[1] - y));
  return Math.max(0, distances.indexOf(Math.min(...distances)));
}

/** Points marked by their nearest centre, and the way that each centre has come. `history` ends at the shown round. */
export function Scatter({ history }: { history: readonly SketchOf<'clusters'>[] }) {
  const [ref, { width, height }] = useSize();
  const [{ points = [] }, { centres }] = [history[0], history[history.length - 1]];
  const extent = (axis: 0 | 1) => extentOf([...points, ...history[0].centres].map((point) => point[axis]));
  const [x, y] = [linear(extent(0), MARGIN, width - MARGIN), linear(extent(1), height - MARGIN, MARGIN)];
  const place = (point: Point): string => `${x(point[0])},${y(point[1])}`;
  const described = centres.map((centre) => `(${centre.map(briefNumber).join(', ')})`).join(', ');
  return (
    <div className="drawing framed" ref={ref}>
      <svg role="img" aria-label={words.points(points.length, described)}>
        {width > 0 &&
          points.map((point, at) => {
            const cluster = nearest(point, centres);
            return (
              <path
                key={at}
                className="point"
                fill={executorColour(cluster)}
                d={`M${place(point)}${MARKS[cluster % MARKS.length]}`}
              />
            );
          })}
        {width > 0 &&
          centres.map((centre, cluster) => (
            <g key={cluster}>
              <polyline
                className="trail"
                points={history.map((round) => place(round.centres[cluster] ?? centre)).join(' ')}
              />
              <g className="centre" style={{ translate: `${x(centre[0])}px ${y(centre[1])}px` }}>
                <circle r={10} fill={executorColour(cluster)} />
                <text dy="0.35em">{cluster}</text>
              </g>
            </g>
          ))}
      </svg>
    </div>
  );
}
