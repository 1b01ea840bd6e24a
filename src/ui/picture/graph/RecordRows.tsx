import type { MouseEvent } from 'react';
import { common } from '../../../messages/en/common.ts';
import { labels as words } from '../../../messages/en/labels.ts';
import type { PartitionCard } from '../../../trace/diagram/card.ts';
import { compactCount } from '../../../trace/wording.ts';
import { follow } from '../view-store.ts';
import { linesIn, rowOf, sheetWidth, type Row, type Sheet } from './sheet.ts';
import { SIZE } from './sizes.ts';

const BASELINE = 13;
/** With fewer lines than this, a cell leaves it to its count to say that there are more records. */
const LINES_TO_SPARE_ONE = 3;

const startOf = ({ widths }: Sheet, column: number): number =>
  SIZE.cellIndent + sheetWidth(widths.slice(0, column)) + SIZE.columnGap;

export function RowText({ sheet, row }: { sheet: Sheet; row: Row }) {
  const rules = row
    .slice(1)
    .map((_, at) => `M${startOf(sheet, at + 1) - SIZE.columnGap / 2} 0v${linesIn(row) * SIZE.line}`);
  return (
    <>
      {rules.length > 0 && <path className="column-rules" d={rules.join('')} />}
      <text>
        {row.map((lines, column) =>
          lines.map((text, line) => (
            <tspan key={`${column} ${line}`} x={startOf(sheet, column)} y={BASELINE + line * SIZE.line}>
              {text}
            </tspan>
          )),
        )}
      </text>
    </>
  );
}

export interface PlacedRow {
  index: number;
  row: Row;
  /** Its first line in the cell. */
  line: number;
}

/** The records that fit whole in a cell. Followed ones take the place of others, in their own order. */
export function placeRows(
  { records, count }: PartitionCard,
  sheet: Sheet,
  lines: number,
  followed: readonly number[],
): PlacedRow[] {
  const wanted = [...new Set([...followed, ...records.keys()])]
    .filter((index) => index < records.length)
    .slice(0, lines);
  const chosen: Omit<PlacedRow, 'line'>[] = [];
  let used = 0;
  for (const index of wanted) {
    const row = rowOf(sheet, records[index]);
    if (used + linesIn(row) > lines) break;
    used += linesIn(row);
    chosen.push({ index, row });
  }
  if (used === lines && chosen.length >= LINES_TO_SPARE_ONE && chosen.length < (count ?? 0)) chosen.pop();
  let next = 0;
  return chosen
    .sort((a, b) => a.index - b.index)
    .map((own) => ({ ...own, line: (next += linesIn(own.row)) - linesIn(own.row) }));
}

/** What a cell says under its rows. */
function describeRest({ count, complete }: PartitionCard, shown: number): string | null {
  const more = (count ?? 0) - shown;
  if (more <= 0) return count === 0 && complete ? words.empty : null;
  return shown === 0 ? common.records(more) : words.moreRecords(compactCount(more));
}

interface RowsProps {
  rdd: number;
  cell: PartitionCard;
  sheet: Sheet | null;
  rows: PlacedRow[];
  followed: readonly number[];
  lines: number;
  width: number;
}

export function RecordRows({ rdd, cell, sheet, rows, followed, lines, width }: RowsProps) {
  const used = rows.reduce((sum, { row }) => sum + linesIn(row), 0);
  const isClosed = sheet === null && cell.records.length > 0;
  const rest = used < lines && (isClosed ? words.open : describeRest(cell, rows.length));
  const topOf = (line: number) => SIZE.cellHeader + line * SIZE.line;
  const choose = (event: MouseEvent, index: number) => {
    event.stopPropagation();
    follow({ rdd, partition: cell.first, index });
  };
  return (
    <>
      {rows.map(({ index, row, line }, nth) => (
        <g
          key={index}
          className="record"
          transform={`translate(0 ${topOf(line)})`}
          data-followed={followed.includes(index) || undefined}
          data-banded={(used > rows.length && nth % 2 === 1) || undefined}
          onClick={(event) => choose(event, index)}
        >
          <rect x={SIZE.cellIndent - 3} width={width - SIZE.cellIndent} height={linesIn(row) * SIZE.line} rx={4} />
          <RowText sheet={sheet!} row={row} />
        </g>
      ))}
      {rest && (
        <text className="small cell-more" x={SIZE.cellIndent} y={topOf(used) + BASELINE}>
          {rest}
        </text>
      )}
    </>
  );
}
