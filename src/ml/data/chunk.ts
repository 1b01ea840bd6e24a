import { shippable } from '../../engine/serialization/index.ts';
import { plural } from '../../messages/quantities.ts';
import { concatenate, type RecordColumn } from '../../rdd/records/column.ts';
import { PREVIEW } from '../../rdd/records/preview.ts';
import { tabulate } from '../linalg/arrays.ts';

/** Some rows by column, as a query gives them, so that a stage can read them without an array for each row. */
export class Chunk {
  constructor(readonly columns: RecordColumn[]) {}

  get rows(): number {
    return this.columns[0].length;
  }

  [PREVIEW](): string {
    return plural(this.rows, 'row');
  }
}

/** The whole of each column. */
export function joinChunks(chunks: Iterable<Chunk>, width: number): RecordColumn[] {
  const all = [...chunks];
  return tabulate(width, (at) => concatenate(all.map(({ columns }) => columns[at])));
}

/** The rows again, in runs of chunks. The first chunk decides how many rows each run but the last has. */
export function* inRuns(chunks: Iterable<Chunk>, lengthFor: (first: Chunk) => number): Iterable<Chunk[]> {
  let [run, rows, length] = [[] as Chunk[], 0, 0];
  for (const chunk of chunks) {
    length ||= lengthFor(chunk);
    for (let start = 0, end = 0; start < chunk.rows; start = end) {
      end = Math.min(chunk.rows, start + length - rows);
      run.push(new Chunk(chunk.columns.map((column) => column.slice(start, end))));
      rows += end - start;
      if (rows < length) continue;
      yield run;
      [run, rows] = [[], 0];
    }
  }
  if (rows > 0) yield run;
}

/** Takes records that are arrays. */
export const asOneChunk = shippable('ml.asOneChunk', (width: number) => (tuples: Iterable<unknown[]>): Chunk[] => {
  const rows = [...tuples];
  return [new Chunk(tabulate(width, (at) => rows.map((row) => row[at])))];
});

/** A copy without NULL, NaN and the `missing` value. */
export function knownNumbers(column: RecordColumn, missing: number): Float64Array {
  const known = new Float64Array(column.length);
  let length = 0;
  for (let row = 0; row < column.length; row++) {
    const value = column[row] as number | null;
    if (value !== null && value !== missing && !Number.isNaN(value)) known[length++] = value;
  }
  return known.subarray(0, length);
}
