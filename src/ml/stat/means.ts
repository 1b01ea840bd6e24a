import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { knownNumbers, type Chunk } from '../data/chunk.ts';
import { pass, runPass } from '../data/tasks.ts';
import { addTo, sum } from '../linalg/arrays.ts';

const sumColumns = pass(
  'columnSums',
  ({ columns }: Chunk, missing: number) =>
    columns.map((column) => knownNumbers(column, missing)).map((known) => [sum(known), known.length]),
  (a, b) => a.map((own, at) => addTo(own, b[at])),
);

/** The mean of each column's known numbers, if it has any. */
export async function meansOf(call: LibraryCall, chunks: RDD<Chunk>, missing: number): Promise<(number | undefined)[]> {
  const totals = await runPass(call, chunks, sumColumns, missing);
  return totals?.map(([total, count]) => (count > 0 ? total / count : undefined)) ?? [];
}
