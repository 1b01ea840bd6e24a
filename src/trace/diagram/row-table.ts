// A query's operator holds rows, which are drawn as a table.
import { CELL_SEPARATOR } from '../../engine/events/records.ts';
import type { Rdd } from '../model/program.ts';
import { maxOf, sumOf } from '../tallies.ts';
import { fullest } from './partition-state.ts';

/** In characters. A longer cell is cut, so that it does not push the other columns out of sight. */
const WIDEST_COLUMN = 12;
const NARROWEST_COLUMN = 6;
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

interface Column {
  /** Null stands for those that are left out. */
  index: number | null;
  width: number;
}

const lengthOf = (columns: readonly Column[], widest = Infinity): number =>
  sumOf(columns, ({ width }) => Math.min(width, widest) + 1) - 1;

/** Narrows the widest columns, and leaves some out if it must. The last stays: it is the one that a step adds. */
function fitColumns(all: Column[], room: number): Column[] {
  let columns = all;
  const isTooLong = () => columns.length > MOST_COLUMNS || lengthOf(columns, NARROWEST_COLUMN) > room;
  for (let kept = Math.min(all.length, MOST_COLUMNS) - 2; kept >= 0 && isTooLong(); kept--) {
    columns = [...all.slice(0, kept), { index: null, width: 1 }, all[all.length - 1]];
  }
  let widest = Math.min(
    room,
    maxOf(columns, ({ width }) => width),
  );
  while (widest > NARROWEST_COLUMN && lengthOf(columns, widest) > room) widest--;
  return columns.map(({ index, width }) => ({ index, width: Math.min(width, widest) }));
}

/**
 * Null for an RDD of plain records. `room` is in characters. The widths hold for the whole log, so that nothing moves
 * during a replay.
 */
export function rowTableOf({ columns: names, visits }: Rdd, room = Infinity): RowTable | null {
  if (!names) return null;
  const rows = [...visits.values()]
    .slice(0, MOST_MEASURED.partitions)
    .flatMap((own) => fullest(own)?.records.slice(0, MOST_MEASURED.rows) ?? [])
    .map((record) => record.split(CELL_SEPARATOR));
  const all = names.map((_, index) => {
    const longest = maxOf([names, ...rows], (cells) => cells.at(index)?.length ?? 0);
    return { index, width: index === names.length - 1 ? longest : Math.min(WIDEST_COLUMN, longest) };
  });
  const columns = fitColumns(all, room);
  const line = (cells: readonly string[]): string =>
    columns
      .map(({ index, width }) => fitted(index === null ? '…' : (cells.at(index) ?? '…'), width))
      .join(' ')
      .trimEnd();
  const starts = columns.slice(1).map((_, at) => lengthOf(columns.slice(0, at + 1)) + 1);
  return { header: line(names), starts, align: (record) => line(record.split(CELL_SEPARATOR)) };
}
