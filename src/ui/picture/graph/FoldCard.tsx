import type { Node, NodeProps } from '@xyflow/react';
import { useView } from '../view-store.ts';
import type { FoldData } from './scene.ts';

const SHEETS = [8, 4, 0];

/** A pile of RDDs that are left out. Choosing it draws the nearest of them. */
export function FoldCard({ data, width = 0, height = 0 }: NodeProps<Node<FoldData>>) {
  const top = height / 2 - data.details.length * 8 + 5;
  return (
    <svg
      className="fold"
      width={width}
      height={height}
      aria-hidden
      onClick={() => useView.setState({ focus: data.focus })}
    >
      {SHEETS.map((offset) => (
        <rect
          key={offset}
          className="card-frame"
          x={offset}
          y={-offset}
          width={width - 2 * offset}
          height={height}
          rx={9}
        />
      ))}
      <text className="fold-title" x={width / 2} y={top}>
        {data.title}
      </text>
      {data.details.map((detail, row) => (
        <text key={row} className="card-subtitle" x={width / 2} y={top + 17 * (row + 1)}>
          {detail}
        </text>
      ))}
    </svg>
  );
}
