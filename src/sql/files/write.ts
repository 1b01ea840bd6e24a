// The driver's side of writing rows to files.
import type { Site } from '../../engine/events/schema.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { requirePacker } from '../../engine/files/codecs.ts';
import { commitFiles, type Save } from '../../engine/files/commit.ts';
import { childOf } from '../../engine/files/paths.ts';
import { newSaveId, type StagedFile } from '../../engine/files/staging.ts';
import { errors } from '../../messages/en/errors/formats.ts';
import type { Frame } from '../api/frame.ts';
import { fileSourcesOf, isWithin } from '../catalog/file-source.ts';
import { refreshPath } from '../catalog/freshness.ts';
import { AnalysisException, illegalArgument } from '../errors.ts';
import { ASCENDING, literal } from '../expressions/expression.ts';
import { call, named, nameOf, type Syntax } from '../expressions/syntax.ts';
import type { RuntimeConfig } from '../settings.ts';
import { BOOLEAN, INT } from '../types/data-type.ts';
import { checkedOptions } from './check-options.ts';
import { checkWritable, partitionKeys } from './check-writable.ts';
import { encoderOf } from './encoders.ts';
import { formatNamed } from './formats.ts';
import type { Buckets, Storage } from './storage.ts';
import { discardRows, writePartition } from './write-tasks.ts';

export type SaveMode = 'error' | 'append' | 'overwrite' | 'ignore';

export function saveModeNamed(given: string): SaveMode {
  const mode = given.toLowerCase().replace(/^(errorifexists|default)$/, 'error');
  if (mode === 'error' || mode === 'append' || mode === 'overwrite' || mode === 'ignore') return mode;
  throw new AnalysisException('INVALID_SAVE_MODE', errors.saveMode(given));
}

/** Whether an overwrite replaces only the partitions for which it has rows. */
export const isDynamicOverwrite = ({ partitionBy, options }: Storage, conf: RuntimeConfig): boolean =>
  partitionBy.length > 0 &&
  /^dynamic$/i.test(options.partitionoverwritemode ?? conf.get('spark.sql.sources.partitionOverwriteMode'));

/** The subfolders that files were written to, such as `year=2024`. */
export const partitionsOf = (written: readonly StagedFile[]): string[] => [
  ...new Set(written.flatMap(({ name }) => (name.includes('/') ? name.slice(0, name.lastIndexOf('/')) : []))),
];

export function checkNotRead(frame: Frame, path: string, subject: 'PATH' | 'TABLE'): void {
  const isRead = fileSourcesOf(frame.plan).some(
    ({ roots, files }) => roots.includes(path) || files.some((file) => isWithin(file, path)),
  );
  if (!isRead) return;
  const message = errors.overwritesInput(path);
  throw new AnalysisException(`UNSUPPORTED_OVERWRITE.${subject}`, message);
}

/** Adds each row's bucket as a last column. */
function bucketed(frame: Frame, site: Site | null, { count, columns, sortBy }: Buckets): Frame {
  const orders = sortBy.map((name): Syntax => ({ kind: 'order', arg: nameOf(name), direction: ASCENDING }));
  const sorted = orders.length > 0 ? frame.derive(site, 'sort', { orders, isGlobal: false }) : frame;
  const bucket = call('pmod', call('hash', ...columns.map((name) => nameOf(name))), literal(count, INT));
  return sorted.derive(site, 'select', { items: [...sorted.output, named(bucket, 'bucket')] });
}

/** A result with no partitions is written as one with no rows, so that a file holds its schema. */
async function partitionsToWrite(rows: Frame, site: Site | null): Promise<RddNode> {
  const node = await rows.rdd(site, 'save');
  if (node.numPartitions > 0) return node;
  const none = rows.derive(site, 'filter', { condition: literal(false, BOOLEAN) });
  return none.derive(site, 'repartition', { how: 'coalesce', partitions: 1, keys: [] }).rdd(site, 'save');
}

/** Writes rows that `checkWritable` has passed, as one commit, and gives the files. */
export async function commitRows(frame: Frame, site: Site | null, storage: Storage, save: Save): Promise<StagedFile[]> {
  const { application, conf } = frame.state;
  const { format, buckets } = storage;
  const options = checkedOptions(frame.state, 'write', format, storage.options);
  requirePacker(application.driver.pool, encoderOf(format, options).packer);
  const rows = buckets ? bucketed(frame, site, buckets) : frame;
  const keys = partitionKeys(frame.schema, storage, conf);
  const layout = { format, options, schema: rows.schema, keys, isBucketed: Boolean(buckets) };
  const node = await partitionsToWrite(rows, site);
  return commitFiles(application.driver.host, { ...save, marker: '_SUCCESS' }, async (staging) => {
    const action = writePartition(layout, newSaveId(), staging);
    return (await application.runJob(node, action, { action: 'save', site })).flat();
  });
}

export async function writeFiles(
  frame: Frame,
  site: Site | null,
  path: string,
  given: Storage,
  mode: SaveMode,
): Promise<void> {
  const { application, conf, files } = frame.state;
  if (given.buckets) throw new AnalysisException('UNSUPPORTED_FEATURE', errors.bucketsNeedTable());
  if (given.format === 'noop')
    return void (await application.runJob(await frame.rdd(site, 'save'), discardRows(), { action: 'save', site }));
  if (!path) throw illegalArgument('PATH_NOT_SPECIFIED', errors.needsPath());
  const [folder, storage] = [files.resolve(path), { ...given, format: formatNamed(given.format) }];
  checkWritable(frame.schema, storage, conf);
  if (mode === 'ignore' && files.stat(folder)) return;
  if (mode === 'error' && files.stat(folder)) {
    const message = errors.pathExists(path);
    throw new AnalysisException('PATH_ALREADY_EXISTS', message);
  }
  const save: Save = { folder, mode: mode === 'overwrite' || mode === 'append' ? mode : 'create' };
  if (mode === 'overwrite' && isDynamicOverwrite(storage, conf)) {
    save.mode = 'append';
    save.replaces = (written) => partitionsOf(written).map((partition) => childOf(folder, partition));
  } else if (mode === 'overwrite') checkNotRead(frame, folder, 'PATH');
  await commitRows(frame, site, storage, save);
  refreshPath(frame.state, folder);
}
