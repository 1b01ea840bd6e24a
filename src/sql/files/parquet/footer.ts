import { parquetMetadata, type FileMetaData } from 'hyparquet';
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { viewOf } from '../../../engine/files/bytes.ts';
import type { FileSystem } from '../../../engine/files/file-system.ts';
import type { InputFile } from '../../../engine/files/input-files.ts';
import { DamagedFileError } from '../../../engine/files/read-bytes.ts';
import { errors } from '../../../messages/en/errors/formats.ts';

/** A file ends with its metadata, the length of that, and four letters. */
export function readFooter(files: FileSystem, { path, size }: InputFile): FileMetaData {
  const tail = (length: number): Uint8Array => files.read(path, Math.max(0, size - length));
  const end = tail(8);
  try {
    return parquetMetadata(new Uint8Array(tail(viewOf(end).getUint32(0, true) + 8)).buffer, { geoparquet: false });
  } catch {
    throw new DamagedFileError(
      String.fromCharCode(...end).endsWith('PARE') ? errors.encrypted(path) : errors.notParquet(path),
    );
  }
}

/** By their numbers in parquet.thrift: the older maximum and minimum, NULLs, the maximum and minimum, and NaNs. */
export interface RawStatistics {
  field_1?: Uint8Array;
  field_2?: Uint8Array;
  field_3?: bigint;
  field_5?: Uint8Array;
  field_6?: Uint8Array;
  field_9?: bigint;
}

/** The statistics of each column of each row group, and the order that they are in for each column. */
export interface RawFooter {
  field_4: { field_1: { field_3?: { field_12?: RawStatistics } }[] }[];
  field_7?: { field_1?: object }[];
}

/** The library rounds the statistics as it reads them, so they are read again. */
export function readRawFooter(files: FileSystem, { path, size }: InputFile, footer: FileMetaData): RawFooter {
  const view = viewOf(files.read(path, size - 8 - footer.metadata_length));
  return deserializeTCompactProtocol({ view, offset: 0 }) as unknown as RawFooter;
}

export const noteIn = (footer: FileMetaData, key: string): string | undefined =>
  footer.key_value_metadata?.find((entry) => entry.key === key)?.value;
