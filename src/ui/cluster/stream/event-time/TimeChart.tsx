import type { ReactNode } from 'react';
import { eventTime as words } from '../../../../messages/en/eventTime.ts';
import { timeTextFor } from '../../../../trace/query/batches.ts';
import type { Chart, ChartRow, Point } from '../../../../trace/query/event-time.ts';
import { explainPoint } from '../../../../trace/query/explain.ts';
import { shorten } from '../../../../trace/wording.ts';
import { placePoints, widthOf, type Frame } from './layout.ts';
import { BarMark, PointMark } from './marks.tsx';

/** How far to its right a record's label may hide a bar's, in rem. */
const LABEL_REACH = 8;

interface Drawn {
  chart: Chart;
  frame: Frame;
}

function Axis({ frame: { ticks, x, top, bottom, rem } }: Drawn) {
  const timeText = timeTextFor(ticks);
  return ticks.map((ms) => (
    <g key={ms} className="time-tick" transform={`translate(${x(ms)},0)`}>
      <text y={top - 0.7 * rem}>{timeText(ms)}</text>
      <path d={`M0,${top - 0.2 * rem}V${bottom}`} />
    </g>
  ));
}

/** A step for each batch, and under the last the watermark that the next will have. The children lie on its shade. */
function Watermark({ chart: { rows, timeText }, frame, children }: Drawn & { children: ReactNode }) {
  const { left, right, top, bottom, rowHeight, rem } = frame;
  const nextMs = rows[rows.length - 1].batch.sample.watermark?.nextMs ?? null;
  if (nextMs === null) return children;
  const times = [...rows.map(({ batch }) => batch.sample.watermark?.evictionMs ?? null), nextMs];
  const steps = times.flatMap((ms, at) => (ms === null ? [] : { x: frame.x(ms), y: top + at * rowHeight }));
  const stairs = steps.map(({ x, y }) => `V${y}H${x}`).join('');
  const [{ x }, text] = [steps[steps.length - 1], words.watermarkAt(timeText(nextMs))];
  const side = x + widthOf(text, rem) < right ? 1 : -1;
  return (
    <>
      <path className="time-passed" d={`M${left},${steps[0].y}${stairs}V${bottom}H${left}Z`} />
      {children}
      <path className="time-stairs" d={`M${steps[0].x},${steps[0].y}${stairs}V${bottom + 1.2 * rem}`} />
      <text
        className="time-watermark"
        x={x + side * 0.4 * rem}
        y={bottom + 0.75 * rem}
        textAnchor={side > 0 ? 'start' : 'end'}
      >
        {text}
      </text>
    </>
  );
}

function Bars({ row: { bars, points, state }, chart: { lanes, fromMs }, frame }: Drawn & { row: ChartRow }) {
  const { rem, rowHeight } = frame;
  const [height, gap] = [rowHeight / lanes, lanes > 1 ? 1.5 : 0];
  return bars
    .filter(({ toMs }) => toMs >= fromMs)
    .map((bar, at) => {
      const [x, y] = [frame.x(bar.fromMs) + 1, bar.lane * height + gap];
      const width = Math.max(3, frame.x(bar.toMs) - x - 1);
      const isWindow = state.kind === 'aggregate' || state.kind === 'session';
      const text = bar.closes && isWindow ? words.closed : state.kind === 'join' ? '' : shorten(bar.label, 12);
      const isFree = !points.some(
        ({ timeMs, lane }) =>
          (lane ?? bar.lane) === bar.lane && frame.x(timeMs) + LABEL_REACH * rem >= x + width / 2 && timeMs <= bar.toMs,
      );
      const isAlone = !bars.some(
        (other) => other !== bar && other.lane === bar.lane && other.fromMs < bar.toMs && bar.fromMs < other.toMs,
      );
      return (
        <g key={at}>
          <BarMark x={x} y={y} width={width} height={height - 2 * gap} closes={bar.closes} />
          {isFree && isAlone && height > 0.85 * rem && widthOf(text, rem) < width && (
            <text className="time-bar-text" x={x + width / 2} y={y + height / 2 - gap}>
              {text}
            </text>
          )}
        </g>
      );
    });
}

function Points({ row, chart: { lanes, fromMs, timeText }, frame }: Drawn & { row: ChartRow }) {
  const { late } = row.state.arrived;
  const areSome = late > row.state.arrivals.filter(({ fate }) => fate === 'late').length;
  const first = row.points.find(({ fate }) => fate === 'late');
  const textOf = (point: Point): string => {
    const { label, fate, timeMs } = point;
    if (areSome && fate === 'late') return point === first ? words.droppedCount(late) : '';
    const isOutside = timeMs < fromMs;
    const verdict = { accepted: '', late: words.dropped, partly: words.partly, duplicate: words.repeated }[fate];
    return [isOutside && '←', (isOutside || !label) && timeText(timeMs), shorten(label, 14), verdict]
      .filter(Boolean)
      .join(' ');
  };
  return placePoints(row.points, lanes, frame, textOf).map(({ point, x, y, text, side }, at) => (
    <g key={at} className="time-record" data-fate={point.fate} transform={`translate(${x},${y})`}>
      <title>{explainPoint(point, row, timeText)}</title>
      <PointMark point={point} rem={frame.rem} />
      {side && (
        <text x={(side === 'left' ? -0.6 : 0.6) * frame.rem} textAnchor={side === 'left' ? 'end' : 'start'}>
          {text}
        </text>
      )}
    </g>
  ));
}

/** Event time runs to the right, and batches arrive downwards. */
export function TimeChart(drawn: Drawn) {
  const { chart, frame } = drawn;
  const layer = (Marks: typeof Bars | typeof Points) =>
    chart.rows.map((row, at) => (
      <g key={row.batch.number} transform={`translate(0,${frame.top + at * frame.rowHeight})`}>
        <Marks row={row} {...drawn} />
      </g>
    ));
  return (
    <svg className="time-chart" role="img" aria-label={words.chart}>
      <Axis {...drawn} />
      <Watermark {...drawn}>{layer(Bars)}</Watermark>
      {layer(Points)}
    </svg>
  );
}
