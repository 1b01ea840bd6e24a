// A streaming query's state and output as tables, with what the last batch changed.
import type { Cell, StateRow } from '../../engine/events/query-schema.ts';
import { cellText, timesIn, timeTextFor, type SampledBatch } from './batches.ts';

const MOST_OUTPUT_ROWS = 60;

export interface QueryRow {
  cells: string[];
  change: 'new' | 'changed' | 'gone' | 'earlier' | null;
  /** The values that a changed row had, if they are known. */
  before?: string;
  /** The query's batch that wrote it. */
  batch?: number;
}

export interface QueryTable {
  columns: string[];
  rows: QueryRow[];
  /** How many rows the state has, or how many the last batch wrote, and whether all are listed. */
  count: number;
  isWhole: boolean;
}

function compareCells(a: Cell[], b: Cell[]): number {
  const compare = (one: Cell, other: Cell = ''): number =>
    typeof one === 'string' || typeof other === 'string'
      ? String(one).localeCompare(String(other), 'en', { numeric: true })
      : timesIn([one])[0] - timesIn([other])[0];
  return a.reduce<number>((order, cell, at) => order || compare(cell, b[at]), 0);
}

function writerFor(rows: Cell[][]): (cells: Cell[]) => string[] {
  const timeText = timeTextFor(rows.flatMap(timesIn));
  return (cells) => cells.map((cell) => cellText(cell, timeText));
}

/** One operator's state after the last of these batches. */
export function stateTable(batches: SampledBatch[], operator: number): QueryTable {
  const [last, previous] = [batches[batches.length - 1], batches.at(-2)?.sample.states[operator]];
  const { columns, keyCount, rows, size, isWhole } = last.sample.states[operator];
  const keyOf = ({ cells }: StateRow): string => JSON.stringify(cells.slice(0, keyCount));
  const earlier = new Map(
    previous?.rows.filter(({ fate }) => fate !== 'evicted').map((row) => [keyOf(row), row.cells]),
  );
  const textsOf = writerFor(rows.map(({ cells }) => cells));
  const listed = rows
    .toSorted((a, b) => compareCells(a.cells, b.cells))
    .map((row): QueryRow => {
      const [cells, old] = [textsOf(row.cells), earlier.get(keyOf(row))];
      if (row.fate !== 'updated') return { cells, change: row.fate === 'evicted' ? 'gone' : null };
      if (old) return { cells, change: 'changed', before: textsOf(old.slice(keyCount)).join(', ') };
      return { cells, change: (previous?.isWhole ?? last.query.batch === 0) ? 'new' : 'changed' };
    });
  return { columns, rows: listed, count: size, isWhole };
}

/** What the last of these batches wrote. Earlier rows follow, except in complete mode, which replaces them. */
export function outputTable(batches: SampledBatch[]): QueryTable | null {
  const last = batches[batches.length - 1];
  const { output } = last.sample;
  if (!output) return null;
  const written = (last.query.mode === 'complete' ? [last] : batches.toReversed())
    .flatMap((batch) => (batch.sample.output?.rows ?? []).map((cells) => ({ cells, batch })))
    .slice(0, MOST_OUTPUT_ROWS);
  const textsOf = writerFor(written.map(({ cells }) => cells));
  const rows = written.map(({ cells, batch }): QueryRow => ({
    cells: textsOf(cells),
    change: batch === last ? 'new' : 'earlier',
    batch: batch.query.batch,
  }));
  return { columns: output.columns, rows, count: output.count, isWhole: output.rows.length === output.count };
}
