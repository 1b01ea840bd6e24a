// What `display` shows of a DataFrame, in every language: a table for the page, with HTML and text for Jupyter.
import type { Site } from '../../engine/events/schema.ts';
import type { Bundle } from '../../notebook/format.ts';
import { TABLE_TYPE } from '../../notebook/bundle.ts';
import type { DisplayedTable } from '../../notebook/table.ts';
import { simpleString } from '../types/type-text.ts';
import type { Frame } from './frame.ts';
import { tableHtml, tableText } from './table-text.ts';

export interface DisplayLimits {
  /** The rows of the table. */
  fetched: number;
  /** The rows of the HTML and the text, and the width of their values. */
  printed: number;
  truncate: number;
}

const AS_DATABRICKS: DisplayLimits = { fetched: 1_000, printed: 20, truncate: 0 };

/** Null for the result of a command, which has no columns. */
export async function frameBundle(frame: Frame, site: Site | null, limits = AS_DATABRICKS): Promise<Bundle | null> {
  if (frame.output.length === 0) return null;
  const { fetched, printed, truncate } = limits;
  const rows = await frame.printedRows(site, 'display', fetched + 1);
  const table: DisplayedTable = {
    columns: frame.output.map(({ name, type }) => ({ name, type: simpleString(type) })),
    rows: rows.slice(0, fetched),
    hasMore: rows.length > fetched,
  };
  const names = table.columns.map(({ name }) => name);
  return {
    [TABLE_TYPE]: table,
    'text/html': tableHtml(names, rows, printed, truncate),
    'text/plain': tableText(names, rows, printed, truncate, false),
  };
}
