// `writeStream.toTable`: the file sink, in a table's folder and with its layout.
import type { Site } from '../../../engine/events/schema.ts';
import type { Frame } from '../../api/frame.ts';
import { isTable, quoted, type Table } from '../../catalog/entries.ts';
import { refreshTable } from '../../catalog/freshness.ts';
import { partitionsOnDisk } from '../../catalog/partitions.ts';
import { createEmptyTable } from '../../catalog/tables.ts';
import type { Storage } from '../../files/storage.ts';
import { parseTableName } from '../../parser/statements.ts';
import { refusal, type OutputMode } from '../checks.ts';
import { fileSink } from './files.ts';
import type { Sink } from './sink.ts';

function checkSameLayout(table: Table, { format, partitionBy }: Storage): void {
  const namesOf = (columns: string[]): string => columns.join(', ').toLowerCase();
  if (table.buckets) throw refusal(`A stream cannot write to ${quoted(table)}, which is in buckets.`);
  if (format !== table.format) throw refusal(`The table ${quoted(table)} is ${table.format}, and not ${format}.`);
  if (partitionBy.length > 0 && namesOf(partitionBy) !== namesOf(table.partitionBy))
    throw refusal(`The table ${quoted(table)} is partitioned by [${namesOf(table.partitionBy)}].`);
}

export function tableSink(frame: Frame, site: Site | null, name: string, given: Storage, mode: OutputMode): Sink {
  const [{ state, schema }, parts] = [frame, parseTableName(name)];
  const table = state.catalog.find(parts) ?? createEmptyTable(state, parts, { ...given, schema });
  if (!isTable(table)) throw refusal(`The view ${name} doesn't support streaming write.`);
  checkSameLayout(table, given);
  const options = { ...table.options, ...given.options, path: table.path };
  const sink = fileSink(frame, site, { format: table.format, partitionBy: table.partitionBy, options }, mode);
  return {
    ...sink,
    async write(rows, batch) {
      await sink.write(rows, batch);
      for (const partition of partitionsOnDisk(state.files, table)) table.partitions.add(partition);
      refreshTable(state, table);
    },
  };
}
