// A query's operator holds rows, which are drawn as a table.
import { CELL_SEPARATOR } from '../../engine/events/records.ts';
import { maxOf, sumOf, type Rdd } from '../model.ts';
import { fullest } from './partition-state.ts';

/** In characters. A longer cell is cut, so that it does not push the other columns out of sight. */
const WIDEST_COLUMN = 12;
const MOST_COLUMNS = 12;
const MOST_MEASURED = { partitions: 8, rows: 12 };

export interface RowTable {
  header: string;
  /** Where each column after the first starts, in characters. */
  starts: number[];
  /** Pads a record's cells, so that in a monospaced font they stand under the header. */
  align(record: string): string;
}

const fitted = (cell: string, width: number): string =>
  cell.length > width ? `${cell.slice(0, width - 1)}…` : cell.padEnd(width);

/** Null for an RDD of plain records. The widths hold for the whole log, so that nothing moves during a replay. */
export function rowTableOf({ columns, visits }: Rdd): RowTable | null {
  if (!columns) return null;
  const rows = [...visits.values()]
    .slice(0, MOST_MEASURED.partitions)
    .flatMap((own) => fullest(own)?.records.slice(0, MOST_MEASURED.rows) ?? [])
    .map((record) => record.split(CELL_SEPARATOR));
  const widths = columns.slice(0, MOST_COLUMNS).map((_, at) => {
    const longest = maxOf([columns, ...rows], (cells) => cells.at(at)?.length ?? 0);
    return at === columns.length - 1 ? longest : Math.min(WIDEST_COLUMN, longest);
  });
  const line = (cells: readonly string[]): string =>
    widths
      .map((width, at) => fitted(cells.at(at) ?? '', width))
      .join(' ')
      .trimEnd();
  const starts = widths.slice(1).map((_, at) => sumOf(widths.slice(0, at + 1), (width) => width + 1));
  return { header: line(columns), starts, align: (record) => line(record.split(CELL_SEPARATOR)) };
}
