import type { CSSProperties, MouseEvent } from 'react';
import { cellName, cellNote, describeCell } from '../../../trace/diagram/cell-wording.ts';
import { compactCount, formatCount, plural } from '../../../trace/wording.ts';
import { follow, inspect, useView } from '../view-store.ts';
import { executorColour } from '../../kit/theme/executor-colour.ts';
import { cellHeight } from './layout.ts';
import { fitText, SIZE, textWidth } from './metrics.ts';
import type { DrawnCell } from './scene.ts';

interface CellProps {
  rdd: number;
  cell: DrawnCell;
  rows: number;
  width: number;
}

/** A partition, or a run of them: who computed it, how big it is, and its first records. */
export function PartitionCell(props: CellProps) {
  const { rdd, cell, rows, width } = props;
  const { first, last, status, executor, block, share, arrival } = cell;
  const inspected = useView(
    ({ inspected: own }) => own?.rdd === rdd && own.partition >= first && own.partition <= last,
  );
  const height = cellHeight(rows);
  const style = {
    '--executor': executor === null ? undefined : executorColour(executor),
    '--arrival': arrival ?? undefined,
  };
  return (
    <g
      className="cell"
      data-partition={first}
      data-status={status}
      data-block={block ?? undefined}
      data-followed={cell.followed || undefined}
      data-inspected={inspected || undefined}
      style={style as CSSProperties}
      onClick={(event) => inspect(rdd, first, event.currentTarget)}
    >
      <title>{describeCell(cell)}</title>
      <rect className="cell-frame" width={width} height={height} rx={5} />
      <g className={arrival === null ? undefined : 'arriving'}>
        {share !== null && <rect className="cell-bar" width={share * width} height={cellHeight(0)} rx={4} />}
        <CellFigures cell={cell} width={width} />
        <RecordRows {...props} />
      </g>
      {status !== 'waiting' && <path className="cell-stripe" d={`M5 0a5 5 0 0 0-5 5v${height - 10}a5 5 0 0 0 5 5z`} />}
      <text className="cell-name" x={SIZE.cellIndent} y={14}>
        {cellName(cell)}
        {executor !== null && <tspan className="cell-executor">{` E${executor}`}</tspan>}
      </text>
    </g>
  );
}

function CellFigures({ cell, width }: Pick<CellProps, 'cell' | 'width'>) {
  const note = cellNote(cell);
  const count = cell.count === null ? '' : compactCount(cell.count) + (cell.complete ? '' : '+');
  const room =
    width - SIZE.cellIndent - SIZE.cellMargin - textWidth(`${cellName(cell)} E${cell.executor ?? 0} `, 'badge');
  const counted = !note || textWidth(`${note} · ${count}`, 'badge') <= room;
  return (
    <text className="cell-figures" x={width - SIZE.cellMargin} y={14}>
      {note && <tspan className="cell-note">{note}</tspan>}
      {counted && count && <tspan className="cell-count">{note ? ` · ${count}` : count}</tspan>}
    </text>
  );
}

/** What a cell says under its rows. */
function describeRest({ rows, more, count, complete }: DrawnCell): string | null {
  if (more === 0) return count === 0 && complete ? 'empty' : null;
  if (rows.length === 0) return plural(more, 'record');
  return more < 10_000 ? `+ ${formatCount(more)} more` : '+ many more';
}

function RecordRows({ rdd, cell, rows, width }: CellProps) {
  const rest = rows > 0 && describeRest(cell);
  const topOf = (row: number) => SIZE.cellHeader + row * SIZE.row;
  const choose = (event: MouseEvent, index: number) => {
    event.stopPropagation();
    follow({ rdd, partition: cell.first, index });
  };
  return (
    <>
      {cell.rows.map(({ index, text, aligned = text, followed }, row) => (
        <g
          key={index}
          className="record"
          data-followed={followed || undefined}
          onClick={(event) => choose(event, index)}
        >
          <title>{text}</title>
          <rect x={SIZE.cellIndent - 3} y={topOf(row)} width={width - SIZE.cellIndent} height={SIZE.row} rx={4} />
          <text x={SIZE.cellIndent} y={topOf(row) + 13}>
            {fitText(aligned, 'record', width - SIZE.cellIndent - SIZE.cellMargin)}
          </text>
        </g>
      ))}
      {rest && (
        <text className="cell-more" x={SIZE.cellIndent} y={topOf(cell.rows.length) + 13}>
          {rest}
        </text>
      )}
    </>
  );
}
