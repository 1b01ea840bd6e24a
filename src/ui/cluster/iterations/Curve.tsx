import { rounds as words } from '../../../messages/en/rounds.ts';
import type { Round } from '../../../trace/model/libraries.ts';
import { briefNumber, extentOf, linear } from './scale.ts';
import { useSize } from '../../kit/controls/use-size.ts';

const MARGIN = { left: 52, right: 14, top: 10, bottom: 20 };
const MOST_DOTS = 60;

interface CurveProps {
  measure: string;
  rounds: readonly Round[];
  shown: Round;
}

/** What each round reported, with the shown round marked. */
export function Curve({ measure, rounds, shown }: CurveProps) {
  const [ref, { width, height }] = useSize();
  const points = rounds.flatMap(({ number, value }) => (value === null ? [] : [{ number, value }]));
  const [across, up] = [extentOf(rounds.map(({ number }) => number)), extentOf(points.map(({ value }) => value))];
  const floor = height - MARGIN.bottom;
  const [x, y] = [linear(across, MARGIN.left + 8, width - MARGIN.right), linear(up, floor - 6, MARGIN.top)];
  const summary =
    points.length > 0 && words.fromTo(briefNumber(points[0].value), briefNumber(points[points.length - 1].value));
  return (
    <div className="drawing" ref={ref}>
      <svg role="img" aria-label={words.curve(measure, summary || words.noneYet)}>
        {width > 0 && points.length > 0 && (
          <>
            <path className="axis" d={`M${MARGIN.left},${MARGIN.top - 6}V${floor}H${width - MARGIN.right}`} />
            {[...new Set([up.low, up.high])].map((value) => (
              <text key={value} className="tick" x={MARGIN.left - 6} y={y(value)} dy="0.35em" textAnchor="end">
                {briefNumber(value)}
              </text>
            ))}
            {[...new Set([across.low, across.high])].map((number) => (
              <text key={number} className="tick" x={x(number)} y={height - 5} textAnchor="middle">
                {number}
              </text>
            ))}
            <text className="tick" x={(MARGIN.left + width) / 2} y={height - 5} textAnchor="middle">
              {across.low < across.high && words.axis(measure)}
            </text>
            <polyline
              className="curve"
              points={points.map(({ number, value }) => `${x(number)},${y(value)}`).join(' ')}
            />
            {points.length <= MOST_DOTS &&
              points.map(({ number, value }) => (
                <circle key={number} className="dot" cx={x(number)} cy={y(value)} r={2.5} />
              ))}
            {shown.value !== null && <circle className="shown" cx={x(shown.number)} cy={y(shown.value)} r={5.5} />}
          </>
        )}
      </svg>
    </div>
  );
}
