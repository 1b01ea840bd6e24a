// The three ways in which a DataFrameWriter of any language ends.
import type { Site } from '../../engine/events/schema.ts';
import type { Frame } from '../api/frame.ts';
import { AnalysisException } from '../errors.ts';
import type { Storage } from '../files/storage.ts';
import { saveModeNamed, writeFiles } from '../files/write.ts';
import { parseTableName } from '../parser/statements.ts';
import { afterStatements } from './in-turn.ts';
import { insertInto } from './insert.ts';
import { saveAsTable } from './tables.ts';

/** What a DataFrameWriter has been told. */
export interface Writing extends Storage {
  mode: string;
}

export const saveToPath = (rows: Frame, site: Site | null, path: string, writing: Writing): Promise<void> =>
  afterStatements(rows.state, async () => writeFiles(rows, site, path, writing, saveModeNamed(writing.mode)));

export const saveToTable = (rows: Frame, site: Site | null, name: string, writing: Writing): Promise<void> =>
  afterStatements(rows.state, async () =>
    saveAsTable(rows, site, parseTableName(name), writing, saveModeNamed(writing.mode)),
  );

export const saveByInsert = (rows: Frame, site: Site | null, name: string, writing: Writing): Promise<void> =>
  afterStatements(rows.state, async () => {
    const { partitionBy, buckets, mode } = writing;
    if (partitionBy.length > 0 || buckets) {
      const message = "insertInto uses the table's own layout, so it goes with neither partitionBy nor bucketBy.";
      throw new AnalysisException('UNSUPPORTED_FEATURE', message);
    }
    return insertInto(rows, site, parseTableName(name), { overwrites: saveModeNamed(mode) === 'overwrite' })();
  });
