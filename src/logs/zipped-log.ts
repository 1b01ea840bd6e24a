import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { errors } from '../messages/en/errors/logs.ts';
import { LogError } from './log-error.ts';
import type { Bytes, LogFile } from './log-lines.ts';

function streamOf(entry: FileEntry): ReadableStream<Bytes> {
  let fail: (error: unknown) => void;
  const { readable, writable } = new TransformStream<Bytes, Bytes>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  entry
    .getData(writable, { useWebWorkers: false, preventClose: true })
    .then(() => writable.close())
    .catch((error) => fail(error));
  return readable;
}

/** A name that is not UTF-8 would be read as CP437. Windows in Chinese writes it in GBK. */
const decodeText = (name: Uint8Array, encoding: string): string | undefined =>
  encoding === 'cp437' ? new TextDecoder('gbk').decode(name) : undefined;

/** The files in a zip, such as the History Server's download. Each is unpacked only as it is read. */
export async function filesInZip(zip: Blob): Promise<LogFile[]> {
  const entries = await new ZipReader(new BlobReader(zip), { decodeText }).getEntries().catch(() => {
    throw new LogError(errors.badZip());
  });
  // An entry's time is when it was zipped, so the newest log is left to be told by its name.
  return entries.flatMap((entry) =>
    entry.directory
      ? []
      : { path: entry.filename, modified: 0, size: entry.uncompressedSize, stream: () => streamOf(entry) },
  );
}
