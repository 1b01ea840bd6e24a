import { useId, useMemo } from 'react';
import { BOX_HEIGHT, layOut, type LaidOut, type Network } from './network.ts';
import { useSize } from '../../kit/controls/use-size.ts';

/** It shrinks no further than this, and scrolls instead. */
const SMALLEST = 0.7;
const LARGEST = 1.5;

/** A smooth path through the middle of each stretch. */
function pathThrough([first, ...rest]: LaidOut['arrows'][number]['points']): string {
  const curves = rest.map(({ x, y }, at) => {
    const next = rest[at + 1];
    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });
  return `M${first.x},${first.y}${curves.join('')}`;
}

export function NetworkView({ network }: { network: Network }) {
  const [ref, room] = useSize();
  const head = useId();
  const { width, height, boxes, arrows } = useMemo(() => layOut(network), [network]);
  if (boxes.length === 0) return null;
  const scale = Math.max(SMALLEST, Math.min(LARGEST, room.width / width, room.height / height));
  return (
    <div className="drawing network" ref={ref} tabIndex={0}>
      <svg
        role="img"
        aria-label={network.description}
        viewBox={`0 0 ${width} ${height}`}
        width={Math.floor(width * scale)}
        height={Math.floor(height * scale)}
      >
        <marker
          id={head}
          viewBox="0 0 8 8"
          refX={8}
          refY={4}
          markerWidth={8}
          markerHeight={8}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0L8,4L0,8z" />
        </marker>
        {arrows.map(({ from, to, points, isMarked }) => (
          <path
            key={`${from},${to}`}
            className="arrow"
            data-marked={isMarked}
            d={pathThrough(points)}
            markerEnd={`url(#${head})`}
          />
        ))}
        {arrows.map(({ from, to, label, x, y, isMarked }) => (
          <text key={`${from},${to}`} className="arrow-label" data-marked={isMarked} x={x} y={y} dy="0.35em">
            {label}
          </text>
        ))}
        {boxes.map((box) => (
          <g key={box.id} className="box" data-marked={box.isMarked} transform={`translate(${box.x},${box.y})`}>
            <rect x={-box.width / 2} y={-BOX_HEIGHT / 2} width={box.width} height={BOX_HEIGHT} rx={7} />
            <text className="box-title" y={-3}>
              {box.title}
            </text>
            <text y={12}>{box.detail}</text>
          </g>
        ))}
      </svg>
    </div>
  );
}
