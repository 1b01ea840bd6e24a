// What the driver reads of files: enough for their schema, and to see what will surprise their user.
// oxlint-disable-next-line import/no-unassigned-import -- `spark.read` cannot wait for a codec to load.
import '../../codecs/unpackers.ts';
import { message } from '../../engine/events/message.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import { DamagedFileError } from '../../engine/files/read-bytes.ts';
import { errors } from '../../messages/en/errors/formats.ts';
import { AnalysisException } from '../errors.ts';
import type { Engine } from '../planner/execution.ts';
import type { StructType } from '../types/data-type.ts';
import { canSplit, recordsIn, TEXT_FORMATS } from './formats.ts';
import type { DataFile } from './listing.ts';
import { isSet, type Options } from './options.ts';
import { packFiles } from './pack-files.ts';
import { readFooter } from './parquet/footer.ts';
import { mergeSchemas, schemaIn } from './parquet/schema.ts';
import { isSampled, samplerOf } from './sampling.ts';
import { textColumnSurprises } from './text-columns.ts';

/** Enough of a file to see how it is laid out. */
const HEAD_BYTES = 2 ** 16;
const HEAD_RECORDS = 1000;

function* unlessDamaged<Item>(isIgnored: boolean, read: () => Iterable<Item>): Iterable<Item> {
  try {
    yield* read();
  } catch (error) {
    if (!isIgnored || !(error instanceof DamagedFileError)) throw error;
  }
}

/** Damage is left for the query to report. */
export function noteSurprise({ application }: Engine, format: string, [file]: DataFile[], options: Options): void {
  const { surprise } = TEXT_FORMATS[format] ?? {};
  if (!file || !surprise) return;
  const head = { ...file, start: 0, end: Math.min(HEAD_BYTES, file.size) };
  const [part = []] = unlessDamaged(true, () => recordsIn(application.driver.host.files, head, format, options));
  const cause = part[0]?.includes('\0')
    ? message('files.utf16', { path: file.path })
    : surprise(file.path, part.slice(0, HEAD_RECORDS), options);
  if (cause) application.log.notice(cause);
}

function parquetSchema(files: FileSystem, found: DataFile[], options: Options): StructType | undefined {
  let merged: StructType | undefined;
  for (const file of found.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const [footer] = unlessDamaged(isSet(options, 'ignorecorruptfiles'), () => [readFooter(files, file)]);
    if (!footer) continue;
    const own = schemaIn(footer, options);
    merged = merged ? mergeSchemas(merged, own, file.path, options) : own;
    if (!isSet(options, 'mergeschema')) break;
  }
  return merged;
}

function textSchema({ application, conf }: Engine, format: string, found: DataFile[], options: Options): StructType {
  const most = format === 'csv' && !isSet(options, 'inferschema') ? HEAD_BYTES : Infinity;
  const whole = found.map((file) => ({ ...file, start: 0, end: Math.min(most, file.size) }));
  const read = (split: (typeof whole)[number]): Iterable<string[]> =>
    unlessDamaged(isSet(options, 'ignorecorruptfiles'), () =>
      recordsIn(application.driver.host.files, split, format, options),
    );
  function* records(): Generator<string[]> {
    for (const split of whole) yield* read(split);
  }
  function* sample(): Iterable<string[]> {
    const cores = application.settings.defaultParallelism;
    for (const [partition, splits] of packFiles(found, canSplit(format, options), cores, conf).entries()) {
      const isTaken = samplerOf(partition, options);
      for (const split of splits) for (const part of read(split)) yield part.filter(isTaken);
    }
  }
  const schema = TEXT_FORMATS[format].infer(
    { [Symbol.iterator]: records },
    options,
    isSampled(options) ? sample() : undefined,
  );
  if (format === 'csv' && isSet(options, 'inferschema') && found.length > 0)
    for (const cause of textColumnSurprises(found[0].path, read(whole[0]), schema, options))
      application.log.notice(cause);
  return schema;
}

export function inferSchema(engine: Engine, format: string, found: DataFile[], options: Options): StructType {
  const schema =
    format === 'parquet'
      ? parquetSchema(engine.application.driver.host.files, found, options)
      : (found.length > 0 || format === 'text') && textSchema(engine, format, found, options);
  if (schema) return schema;
  throw new AnalysisException('UNABLE_TO_INFER_SCHEMA', errors.nothingToInfer(format));
}
