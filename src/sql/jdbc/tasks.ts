// What a task does with a database. Each has a connection of its own.
import type { RunningTask } from '../../engine/executor/running-task.ts';
import { Batch, batchRanges } from '../operators/batch.ts';
import { operator, rowAction } from '../operators/operator.ts';
import type { Field } from '../types/data-type.ts';
import { jdbc, type JdbcRequest, type Scan } from './calls.ts';

/** A reader may stop before the last row, so only the task's end can be relied on. */
function closedWith(task: RunningTask, connection: number): number {
  task.onEnd.push(() => jdbc.waiting(task.host).close(connection));
  return connection;
}

export const scanTable = operator(
  'scanTable',
  function* ({ task, split }, request: JdbcRequest, scan: Omit<Scan, 'condition'>) {
    const database = jdbc.waiting(task.host);
    const connection = closedWith(task, database.openScan(request, { ...scan, condition: split as string | null }));
    for (const [start, end] of batchRanges(Infinity)) {
      const rows = database.nextRows(connection, end - start);
      if (rows.length === 0) return;
      yield Batch.ofRows(rows, scan.fields.length);
    }
  },
);

/** A partition is one transaction. `fields` have the table's names. */
export const insertRows = rowAction('insertRows', (batches, { task }, request: JdbcRequest, fields: Field[]) => {
  const database = jdbc.waiting(task.host);
  let connection: number | undefined;
  for (const batch of batches) {
    connection ??= closedWith(task, database.openInsert(request));
    database.insert(connection, fields, batch.rows());
  }
  if (connection !== undefined) database.commit(connection);
});
