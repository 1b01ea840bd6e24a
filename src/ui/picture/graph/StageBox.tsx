import type { Node, NodeProps } from '@xyflow/react';
import { memo } from 'react';
import { fitText, textWidth } from './metrics.ts';
import type { BoxData } from './scene.ts';

const INSET = 11;

export const StageBox = memo(function StageBox({ data, width = 0, height = 0 }: NodeProps<Node<BoxData>>) {
  const title = fitText(data.title, 'heading', width - 2 * INSET);
  const room = width - 2 * INSET - textWidth(title, 'heading');
  const wordings = data.details.map((_, index) => ` · ${data.details.slice(0, index + 1).join(' · ')}`);
  return (
    <svg className="stage" width={width} height={height} data-state={data.state} aria-hidden>
      <rect width={width} height={height} rx={14} />
      <text x={INSET} y={19}>
        <tspan className="stage-title">{title}</tspan>
        <tspan className="stage-details">{wordings.findLast((text) => textWidth(text, 'small') <= room)}</tspan>
      </text>
    </svg>
  );
});
