import type { CSSProperties, MouseEvent } from 'react';
import type { PartitionCard } from '../../../trace/diagram/card.ts';
import { cellName, cellNote, describeCell } from '../../../trace/diagram/cell-wording.ts';
import { compactCount, formatDuration } from '../../../trace/wording.ts';
import { executorColour } from '../../kit/theme/executor-colour.ts';
import { SizeBars } from '../drawing/SizeBars.tsx';
import { textWidth } from '../drawing/text.ts';
import { useView } from '../view-store.ts';
import { cellHeight, linesInSlot, type NodePlace } from './layout.ts';
import { BIG_PARTITION } from './node-size.ts';
import { placeRows, RecordRows } from './RecordRows.tsx';
import { SIZE } from './sizes.ts';

const NARROWEST_BARS = 10;

interface CellProps {
  rdd: number;
  cell: PartitionCard;
  place: NodePlace;
  slot: number;
  /** In a log from real Spark, tasks' times stand in for the counts. */
  times?: { sizes: number[]; largest: number };
  /** The positions of the followed records in it. */
  followed: readonly number[];
  /** The share of the travel time after which it fills. */
  arrival: number | null;
  onOpen(partition: number, element: Element): void;
}

/** A partition: who computed it, how big it is, and its first records. Or all those that have no cell of their own. */
export function PartitionCell({ rdd, cell, place, slot, times, followed, arrival, onOpen }: CellProps) {
  const { first, partitions, status, executor, block, count } = cell;
  const { sheet } = place;
  const { sizes, largest } = times ?? { sizes: cell.sizes, largest: place.largest };
  const isMeasured = times ? sizes.length > 0 && status !== 'waiting' && status !== 'running' : count !== null;
  const figure = !isMeasured
    ? ''
    : times
      ? formatDuration(sizes[0])
      : compactCount(count!) + (cell.complete ? '' : '+');
  const inspected = useView(({ inspected: own }) => own?.rdd === rdd && own.partition === first);
  const lines = linesInSlot(place, slot);
  const [width, height] = [place.width - 2 * SIZE.cardPadding, cellHeight(lines)];
  const rows = sheet ? placeRows(cell, sheet, lines, followed) : [];
  const hasBar = partitions === 1 && isMeasured && largest > 0 && (lines === 0 || largest > BIG_PARTITION);
  const hidesFollowed = count !== null && followed.some((index) => rows.every((row) => row.index !== index));
  const room =
    width -
    SIZE.cellIndent -
    SIZE.cellMargin -
    textWidth(`${cellName(cell)} ${executor === null ? '' : 'E0 '}`, 'strong');
  const style = {
    '--executor': executor === null ? undefined : executorColour(executor),
    '--arrival': arrival ?? undefined,
  };
  const open = (event: MouseEvent) => {
    event.stopPropagation();
    onOpen(first, event.currentTarget);
  };
  return (
    <g
      className="cell"
      data-partition={first}
      data-status={status}
      data-block={block ?? undefined}
      data-followed={hidesFollowed || undefined}
      data-inspected={inspected || undefined}
      style={style as CSSProperties}
      onClick={open}
    >
      <title>{describeCell(cell)}</title>
      <rect className="cell-frame" width={width} height={height} rx={5} />
      <g className={arrival === null ? undefined : 'arriving'}>
        {hasBar && (
          <rect className="cell-bar" width={Math.min(1, sizes[0] / largest) * width} height={cellHeight(0)} rx={4} />
        )}
        {partitions === 1 && (
          <CellFigures note={cellNote(cell)} count={figure} right={width - SIZE.cellMargin} room={room} />
        )}
        {partitions > 1 && isMeasured && room > NARROWEST_BARS && (
          <SizeBars sizes={sizes} largest={largest} x={width - SIZE.cellMargin - room} y={3} width={room} height={13} />
        )}
        <RecordRows rdd={rdd} cell={cell} sheet={sheet} rows={rows} followed={followed} lines={lines} width={width} />
      </g>
      {status !== 'waiting' && <path className="cell-stripe" d={`M5 0a5 5 0 0 0-5 5v${height - 10}a5 5 0 0 0 5 5z`} />}
      <text className="cell-name" x={SIZE.cellIndent} y={14}>
        {cellName(cell)}
        {executor !== null && <tspan className="cell-executor">{` E${executor}`}</tspan>}
      </text>
    </g>
  );
}

function CellFigures({
  note,
  count,
  right,
  room,
}: {
  note: string | null;
  count: string;
  right: number;
  room: number;
}) {
  const counted = !note || textWidth(`${note} · ${count}`, 'strong') <= room;
  return (
    <text className="cell-figures" x={right} y={14}>
      {note && <tspan className="cell-note">{note}</tspan>}
      {counted && count && <tspan className="cell-count">{note ? ` · ${count}` : count}</tspan>}
    </text>
  );
}
