// The chart's marks. Each kind has a shape of its own, so that none relies on its colour.
import type { Point } from '../../../../trace/query/event-time.ts';

/** In rem. */
const RADIUS = 0.32;

export function PointMark({ point: { fate, input }, rem }: { point: Pick<Point, 'fate' | 'input'>; rem: number }) {
  const r = RADIUS * rem;
  if (fate === 'late' || fate === 'partly') {
    const arm = 1.15 * r;
    return (
      <>
        {fate === 'partly' && <circle className="time-point" r={r} />}
        <path className="time-cross" d={`M${-arm},${-arm}L${arm},${arm}M${-arm},${arm}L${arm},${-arm}`} />
      </>
    );
  }
  if (input > 0) return <path className="time-point" d={`M0,${-1.3 * r}L${1.3 * r},0L0,${1.3 * r}L${-1.3 * r},0Z`} />;
  return <circle className={fate === 'duplicate' ? 'time-ring' : 'time-point'} r={r} />;
}

interface BarProps {
  x: number;
  y: number;
  width: number;
  height: number;
  closes: boolean;
}

/** One that closes has a heavy lid under it. */
export function BarMark({ x, y, width, height, closes }: BarProps) {
  return (
    <g className="time-bar" data-closes={closes || undefined}>
      <rect x={x} y={y} width={width} height={height} />
      <path d={`M${x},${y}v${height}m${width},0v${-height}`} />
      {closes && <path className="time-lid" d={`M${x},${y + height - 1.5}h${width}`} />}
    </g>
  );
}
