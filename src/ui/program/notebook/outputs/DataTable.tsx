import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight } from 'lucide-react';
import { useMemo, useState } from 'react';
import { notebook as words } from '../../../../messages/en/notebook.ts';
import { isNumeric, type DisplayedTable } from '../../../../notebook/table.ts';
import { IconButton } from '../../../kit/controls/Button.tsx';
import { onDemand } from '../../../kit/controls/on-demand.tsx';
import { Select } from '../../../kit/controls/Select.tsx';
import type { ChartKind } from './chart-marks.ts';
import { sortedRows, type Order } from './table-order.ts';

const Chart = onDemand(() => import('./Chart.tsx'));
const PAGE_ROWS = 10;
const views = () =>
  [
    { value: 'table', label: words.table },
    { value: 'bar', label: words.bar },
    { value: 'line', label: words.line },
    { value: 'scatter', label: words.scatter },
    { value: 'histogram', label: words.histogram },
  ] as const;

interface GridProps {
  columns: DisplayedTable['columns'];
  rows: DisplayedTable['rows'];
  order: Order | null;
  onOrder(order: Order): void;
}

function Grid({ columns, rows, order, onOrder }: GridProps) {
  return (
    <div className="data-grid" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column, at) => {
              const direction = order?.column === at ? order.direction : undefined;
              const next = direction === 'ascending' ? 'descending' : 'ascending';
              return (
                <th key={at} scope="col" aria-sort={direction} data-numeric={isNumeric(column)}>
                  <button type="button" title={column.type} onClick={() => onOrder({ column: at, direction: next })}>
                    {column.name}
                    {direction && (direction === 'ascending' ? <ArrowUp aria-hidden /> : <ArrowDown aria-hidden />)}
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column, at) => (
                <td key={at} data-numeric={isNumeric(column)}>
                  {row[at] ?? <span className="muted">NULL</span>}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A displayed DataFrame. Sorting and charts work on the rows that were fetched, and run no job. */
export function DataTable({ table }: { table: DisplayedTable }) {
  const [view, setView] = useState<ChartKind | 'table'>('table');
  const [order, setOrder] = useState<Order | null>(null);
  const [page, setPage] = useState(0);
  const rows = useMemo(() => sortedRows(table, order), [table, order]);
  const [start, end] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, rows.length)];
  const extent = words.rows(rows.length, table.hasMore);
  const isPaged = view === 'table' && rows.length > PAGE_ROWS;
  const sort = (chosen: Order) => {
    setOrder(chosen);
    setPage(0);
  };
  return (
    <div className="data-table">
      {view === 'table' ? (
        <Grid columns={table.columns} rows={rows.slice(start, end)} order={order} onOrder={sort} />
      ) : (
        <Chart key={view} kind={view} table={table} />
      )}
      <div className="data-bar">
        <Select<typeof view> label={words.showAs} size="small" value={view} options={views()} onChange={setView} />
        <span className="muted">{isPaged ? words.page(start + 1, end, extent) : extent}</span>
        {isPaged && (
          <>
            <IconButton
              size="small"
              label={words.previousRows}
              icon={ChevronLeft}
              onClick={() => setPage(Math.max(0, page - 1))}
            />
            <IconButton
              size="small"
              label={words.nextRows}
              icon={ChevronRight}
              onClick={() => setPage(page + Number(end < rows.length))}
            />
          </>
        )}
      </div>
    </div>
  );
}
