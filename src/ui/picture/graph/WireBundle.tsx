import type { EdgeProps } from '@xyflow/react';
import { memo } from 'react';
import type { SceneEdge } from './scene.ts';

/** One dependency: a line for each pair of partitions that it joins. */
export const WireBundle = memo(function WireBundle({ data }: EdgeProps<SceneEdge>) {
  if (!data) return null;
  const { kind, faded, wires, label } = data;
  const [word, width] = kind === 'broadcast' ? [kind, 66] : ['shuffle', 54];
  return (
    <g className="wires" data-kind={kind} data-faded={faded || undefined}>
      {wires.map(({ path, width, state }, index) => (
        <path key={index} d={path} strokeWidth={width} data-state={state} />
      ))}
      {wires.map(({ count, state }, index) =>
        count ? (
          <g key={index} className="wire-count" data-state={state} transform={`translate(${count.x} ${count.y})`}>
            <rect x={-4.5 - 3.5 * count.text.length} y={-8} width={9 + 7 * count.text.length} height={16} rx={8} />
            <text y={4}>{count.text}</text>
          </g>
        ) : null,
      )}
      {label && (
        <g className="wire-label" transform={`translate(${label.x} ${label.y})`}>
          <g className="pill" data-kind={word}>
            <rect x={-width / 2} width={width} height={17} rx={8.5} />
            <text y={12.5}>{word}</text>
          </g>
          {label.text && <rect className="wire-backing" x={-33} y={20} width={66} height={16} rx={5} />}
          <text className="wire-total" y={32}>
            {label.text}
          </text>
        </g>
      )}
    </g>
  );
});
