import { labels as words } from '../../../messages/en/labels.ts';
import { spread, type RoundTable } from '../../../trace/map/round-table.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { formatFigure, joinParts } from '../../../trace/wording.ts';
import { asButton, Drawing, roomIn, scaleToFill } from '../drawing/Drawing.tsx';
import type { Size } from '../drawing/geometry.ts';
import { textWidth } from '../drawing/text.ts';
import { focusOn } from '../view-store.ts';

const TABLE = { padding: 10, title: 26, row: 22, cellPadding: 7 };
const LARGEST_SCALE = 1.4;

/** A loop's values, a key to a row and a round to a column. Choosing a round shows its stage. */
export function RoundsTable({ table: { loop, name, columns, rows }, pane }: { table: RoundTable; pane: Size }) {
  const room = roomIn(pane);
  const shownRows = rows.slice(0, Math.max(1, Math.floor((room.height - TABLE.title - TABLE.padding) / TABLE.row) - 1));
  const values = shownRows.flatMap((row) => row.values).filter((value) => value !== null);
  const largest = maxOf(values, Math.abs) || 1;

  const left =
    TABLE.padding +
    maxOf([words.roundHeading, ...shownRows.map(({ key }) => key)], (key) => textWidth(key, 'name')) +
    TABLE.padding;
  const cell = maxOf(values, (value) => textWidth(formatFigure(value), 'record')) + 2 * TABLE.cellPadding + 2;
  const shown = spread([...columns.keys()], Math.max(2, Math.floor((room.width - left - TABLE.padding) / cell)));
  const note = joinParts(
    words.afterEachRound,
    rows.length > shownRows.length && words.largestKeys(shownRows.length, rows.length),
  );
  const size = {
    width:
      Math.max(
        left + shown.length * cell,
        textWidth(name, 'title') + textWidth(` · ${note}`, 'small') + TABLE.padding,
      ) + TABLE.padding,
    height: TABLE.title + (shownRows.length + 1) * TABLE.row + TABLE.padding,
  };
  const topOf = (row: number) => TABLE.title + (row + 1) * TABLE.row;
  return (
    <Drawing size={size} scale={scaleToFill(size, pane, LARGEST_SCALE)}>
      <rect className="rounds-frame" {...size} rx={13} />
      <text x={TABLE.padding} y={20}>
        <tspan className="card-title">{name}</tspan>
        <tspan className="small">{` · ${note}`}</tspan>
      </text>
      <text className="small" x={TABLE.padding} y={topOf(-1) + 15}>
        {words.roundHeading}
      </text>
      {shownRows.map(({ key }, row) => (
        <text key={key} className="name" x={TABLE.padding} y={topOf(row) + 15}>
          {key}
        </text>
      ))}
      {shown.map((column, nth) => {
        const { round, rdd } = columns[column];
        return (
          <g
            key={round}
            className="rounds-column"
            transform={`translate(${left + nth * cell} 0)`}
            {...asButton(words.afterRound(name, String(loop.numbers[round])), () => focusOn({ rdd: rdd.id }))}
          >
            <rect
              className="rounds-outline"
              y={topOf(-1)}
              width={cell}
              height={(shownRows.length + 1) * TABLE.row}
              rx={5}
            />
            <text className="strong" x={cell - TABLE.cellPadding} y={topOf(-1) + 15}>
              {loop.numbers[round]}
            </text>
            {shownRows.map(({ key, values: { [column]: value } }, row) =>
              value === null ? null : (
                <g key={key} transform={`translate(0 ${topOf(row)})`}>
                  <rect
                    className="rounds-cell"
                    x={1}
                    y={1}
                    width={cell - 2}
                    height={TABLE.row - 2}
                    rx={4}
                    fillOpacity={0.04 + (0.42 * Math.abs(value)) / largest}
                  />
                  <text className="rounds-value" x={cell - TABLE.cellPadding} y={15}>
                    {formatFigure(value)}
                  </text>
                </g>
              ),
            )}
          </g>
        );
      })}
    </Drawing>
  );
}
