import { labels as words } from '../../../messages/en/labels.ts';
import type { FoldNode } from '../../../trace/diagram/diagram.ts';
import { formatCount } from '../../../trace/wording.ts';
import { asButton } from '../drawing/Drawing.tsx';
import type { Rect } from '../drawing/geometry.ts';
import { Pile } from '../drawing/Pile.tsx';
import { focusOn } from '../view-store.ts';

/** A pile of RDDs that are left out. Choosing it draws the nearest of them. */
export function FoldCard({ node: { count, stage, nearest }, place }: { node: FoldNode; place: Rect }) {
  const { x, y, width, height } = place;
  return (
    <g
      className="fold"
      transform={`translate(${x} ${y})`}
      {...asButton(words.moreRDDs(count), () => focusOn({ stage: stage?.id, rdd: nearest.id }))}
    >
      <Pile width={width} height={height} />
      <rect className="card-frame" width={width} height={height} rx={9} />
      <text className="heading" x={width / 2} y={height / 2 - 3}>
        +{formatCount(count)}
      </text>
      <text className="small" x={width / 2} y={height / 2 + 14}>
        {words.rddUnit(count)}
      </text>
    </g>
  );
}
