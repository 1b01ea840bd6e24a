import { common } from '../../../messages/en/common.ts';
import type { DiagramRdd } from '../../../trace/diagram/diagram.ts';
import { partitionsIn, slotOf } from '../../../trace/diagram/slots.ts';
import { timesIn } from '../../../trace/map/stage-measures.ts';
import { joinParts, programLine } from '../../../trace/wording.ts';
import { asButton, Tags } from '../drawing/Drawing.tsx';
import { fitParts } from '../drawing/text.ts';
import { useEditorLink } from '../editor-link.ts';
import { focusOn, inspect } from '../view-store.ts';
import { cellTop } from './layout.ts';
import { PartitionCell } from './PartitionCell.tsx';
import { RowText } from './RecordRows.tsx';
import type { Scene } from './scene.ts';
import { SIZE } from './sizes.ts';
import type { Travel } from './travel.ts';

const TEXT_LEFT = 2 * SIZE.cardPadding;

const highlight = (highlightedLine: number | null) => useEditorLink.setState({ highlightedLine });

/** An RDD: its name, its badges and a column of partitions. A card without room for its records opens when chosen. */
export function RddCard({
  scene,
  node: { id, rdd, stage },
  travel,
}: {
  scene: Scene;
  node: DiagramRdd;
  travel: Travel | null;
}) {
  const place = scene.layout.nodes.get(id)!;
  const { x, y, width, height, sheet } = place;
  const { title, subtitle, mood, badges, cells } = scene.cards.get(id)!;
  const slots = scene.slots.get(id)!;
  const line = programLine(rdd.site);
  const linked = useEditorLink((link) => line !== null && (link.hoverLine ?? link.cursorLine) === line);
  const isClosed = sheet === null && cells.some(({ records }) => records.length > 0);
  const open = (partition: number, element: Element) =>
    isClosed ? focusOn({ stage: stage?.id, rdd: rdd.id }) : inspect(rdd.id, partition, element);
  const followed = scene.following?.records.get(rdd.id) ?? [];
  const timed = scene.graph.stages.find((own) => own.stage === stage && !own.isCounted && own.rdds.at(-1) === rdd);
  const label = joinParts(title, subtitle, rdd.partitions !== null && common.partitions(rdd.partitions));
  return (
    <g
      className="card"
      transform={`translate(${x} ${y})`}
      data-rdd={title}
      data-mood={mood}
      data-closed={isClosed || undefined}
      data-linked={linked || undefined}
      {...asButton(label, (element) => open(slots.shown[0] ?? 0, element))}
      onPointerEnter={() => highlight(line)}
      onFocus={() => highlight(line)}
      onPointerLeave={() => highlight(null)}
      onBlur={() => highlight(null)}
    >
      <title>{subtitle}</title>
      <rect className="card-frame" width={width} height={height} rx={9} />
      <text className="card-title" x={TEXT_LEFT} y={22}>
        {title}
      </text>
      <text className="small" x={TEXT_LEFT} y={37}>
        {fitParts(subtitle.split(' · '), 'small', width - TEXT_LEFT - SIZE.cardPadding)}
      </text>
      {sheet?.header && (
        <g className="card-columns" transform={`translate(${SIZE.cardPadding} ${SIZE.cardHeader - 2})`}>
          <RowText sheet={sheet} row={sheet.header} />
        </g>
      )}
      <Tags tags={badges} right={width - SIZE.cardPadding} />
      {cells.map((cell, slot) => {
        const leg = travel?.arrivals.get(`${id}/${slot}`);
        return (
          <g key={slot} transform={`translate(${SIZE.cardPadding} ${cellTop(place, slot)})`}>
            <PartitionCell
              rdd={rdd.id}
              cell={cell}
              place={place}
              slot={slot}
              times={timed && timesIn(timed, partitionsIn(slots, slot))}
              followed={followed.flatMap(({ partition, index }) => (slotOf(slots, partition) === slot ? index : []))}
              arrival={travel && leg !== undefined ? leg / travel.legs : null}
              onOpen={open}
            />
          </g>
        );
      })}
    </g>
  );
}
