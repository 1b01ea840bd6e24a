import { parquetMetadata, type FileMetaData } from 'hyparquet';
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

export const noteIn = (footer: FileMetaData, key: string): string | undefined =>
  footer.key_value_metadata?.find((entry) => entry.key === key)?.value;
