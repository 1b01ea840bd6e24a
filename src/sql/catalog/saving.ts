// The three ways in which a DataFrameWriter of any language ends.
import type { Site } from '../../engine/events/schema.ts';
import type { Frame } from '../api/frame.ts';
import { AnalysisException, unsupported } from '../errors.ts';
import type { Options } from '../files/options.ts';
import type { Storage } from '../files/storage.ts';
import { saveModeNamed, writeFiles, type SaveMode } from '../files/write.ts';
import { parseTableName } from '../parser/statements.ts';
import { afterStatements } from './in-turn.ts';
import { insertInto } from './insert.ts';
import { saveAsTable } from './tables.ts';

/** What a DataFrameWriter has been told. */
export interface Writing extends Storage {
  mode: string;
}

type SaveToServer = (rows: Frame, site: Site | null, options: Options, mode: SaveMode) => Promise<void>;

const SERVER_FORMATS: Record<string, (() => Promise<SaveToServer>) | undefined> = {
  jdbc: async () => (await import('../jdbc/save.ts')).saveToDatabase,
  kafka: async () => (await import('../kafka/save.ts')).saveToKafka,
};

export const saveToPath = (rows: Frame, site: Site | null, path: string, writing: Writing): Promise<void> =>
  afterStatements(rows.state, async () => {
    const mode = saveModeNamed(writing.mode);
    const saveToServer = await SERVER_FORMATS[writing.format.toLowerCase()]?.();
    if (!saveToServer) return writeFiles(rows, site, path, writing, mode);
    if (writing.partitionBy.length > 0 || writing.buckets)
      throw unsupported(`partitionBy or bucketBy with the format ${writing.format}`);
    return saveToServer(rows, site, writing.options, mode);
  });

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
