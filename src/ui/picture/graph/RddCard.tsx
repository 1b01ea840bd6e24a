import type { Node, NodeProps } from '@xyflow/react';
import type { Badge } from '../../../trace/diagram/card.ts';
import { sumOf } from '../../../trace/tallies.ts';
import { useEditorLink } from '../editor-link.ts';
import { inspect } from '../view-store.ts';
import { cellTop } from './layout.ts';
import { characterWidth, fitText, recordRoom, SIZE } from './metrics.ts';
import { badgeWidth } from './node-size.ts';
import { PartitionCell } from './PartitionCell.tsx';
import type { CardData } from './scene.ts';

const TEXT_LEFT = SIZE.cardPadding + 3;

/** An RDD: its name, its badges and a column of partitions. */
export function RddCard({ data, width = 0, height = 0 }: NodeProps<Node<CardData>>) {
  const { rdd, line, title, subtitle, mood, badges, table, cells, rows } = data;
  const linked = useEditorLink((link) => line !== null && (link.hoverLine ?? link.cursorLine) === line);
  const room = width - TEXT_LEFT - SIZE.cardPadding + 2;
  return (
    <svg
      className="card"
      width={width}
      height={height}
      data-rdd={title}
      data-mood={mood}
      data-linked={linked || undefined}
      aria-hidden
    >
      <g onClick={(event) => inspect(rdd, 0, event.currentTarget)}>
        <rect className="card-frame" width={width} height={height} rx={9} />
        <text className="card-title" x={TEXT_LEFT} y={23}>
          {fitText(title, 'title', room)}
        </text>
        <title>{subtitle}</title>
        <text className="card-subtitle" x={TEXT_LEFT} y={38}>
          {fitText(subtitle, 'small', room)}
        </text>
        {table && (
          <text className="card-columns" x={SIZE.cardPadding + SIZE.cellIndent} y={SIZE.cardHeader + 11}>
            {fitText(table.header, 'record', recordRoom(width))}
          </text>
        )}
        <Badges badges={badges} right={width - SIZE.cardPadding} />
      </g>
      {cells.map((cell, slot) => (
        <g key={slot} transform={`translate(${SIZE.cardPadding} ${cellTop(data, slot)})`}>
          <PartitionCell rdd={rdd} cell={cell} rows={rows} width={width - 2 * SIZE.cardPadding} />
        </g>
      ))}
      {table && <ColumnRules starts={table.starts} card={data} />}
    </svg>
  );
}

/** A line between each two columns, through the heading and through each partition's rows. */
function ColumnRules({ starts, card }: { starts: number[]; card: CardData }) {
  const character = characterWidth();
  const heading = `${SIZE.cardHeader}v${SIZE.tableHeader - 3}`;
  const rows = card.cells.map(
    (cell, slot) => `${cellTop(card, slot) + SIZE.cellHeader}v${cell.rows.length * SIZE.row}`,
  );
  const lines = starts
    .map((start) => SIZE.cardPadding + SIZE.cellIndent + (start - 0.5) * character)
    .flatMap((x) => [heading, ...rows].map((stretch) => `M${x} ${stretch}`));
  return <path className="card-rules" d={lines.join('')} />;
}

/** They sit astride the card's top edge, so that one which comes late moves nothing. */
function Badges({ badges, right }: { badges: Badge[]; right: number }) {
  return badges.map(({ kind, text }, index) => {
    const width = badgeWidth(text);
    const x = right - width - sumOf(badges.slice(0, index), (badge) => badgeWidth(badge.text) + SIZE.badgeGap);
    return (
      <g key={kind} className="pill" data-kind={kind} transform={`translate(${x} -9)`}>
        <rect width={width} height={17} rx={8.5} />
        <text x={width / 2} y={12.5}>
          {text}
        </text>
      </g>
    );
  });
}
