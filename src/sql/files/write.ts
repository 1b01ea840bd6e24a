// The driver's side of writing: save modes, checks and clearing up.
import type { Site } from '../../engine/events/schema.ts';
import { requirePacker } from '../../engine/files/codecs.ts';
import { commitFiles, type Save } from '../../engine/files/commit.ts';
import { childOf, parentOf } from '../../engine/files/paths.ts';
import { uniqueName } from '../../engine/files/staging.ts';
import { columnsOf } from '../api/cleaning.ts';
import type { Frame } from '../api/frame.ts';
import { AnalysisException, illegalArgument } from '../errors.ts';
import { nodesOf } from '../plan/traverse.ts';
import { isNested } from '../types/data-type.ts';
import { checkedOptions } from './check-options.ts';
import { encoderOf } from './encoders.ts';
import { formatNamed } from './formats.ts';
import { discardRows, writePartition, type WriteRequest } from './write-tasks.ts';

function checkWritable(frame: Frame, { format, path }: WriteRequest, keys: number[], overwrites: boolean): void {
  const data = frame.output.filter((_, at) => !keys.includes(at));
  const isUnfit =
    format === 'text'
      ? data.length !== 1 || data[0].type.kind !== 'string'
      : format === 'csv' && data.some(({ type }) => isNested(type));
  if (isUnfit) {
    const need =
      format === 'text'
        ? 'Text needs exactly one column, of strings.'
        : 'CSV cannot hold arrays, maps or structs. Use to_json on them, or write JSON or Parquet.';
    throw new AnalysisException('UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE', need);
  }
  const inputs = nodesOf(frame.plan).flatMap((node) => (node.kind === 'scan' && node.source.files) || []);
  if (overwrites && inputs.some((file) => `${file}/`.startsWith(childOf(path, '')))) {
    throw new AnalysisException(
      'UNSUPPORTED_OVERWRITE.PATH',
      `Can't overwrite ${path}, which is also being read from.`,
    );
  }
}

/** Old files are removed only once the new ones are all written, so a job that fails loses nothing. */
export async function writeFiles(frame: Frame, site: Site | null, given: WriteRequest): Promise<void> {
  const { application, conf } = frame.state;
  const { files } = application.driver.host;
  const mode = given.mode.toLowerCase();
  if (!/^(append|overwrite|ignore|error|errorifexists|default)$/.test(mode))
    throw illegalArgument('INVALID_SAVE_MODE', `Unknown save mode ${mode}. Use append, overwrite, ignore or error.`);
  if (given.format === 'noop')
    return void (await application.runJob(await frame.rdd(site, 'save'), discardRows(), { action: 'save', site }));
  if (!given.path) throw illegalArgument('PATH_NOT_SPECIFIED', 'Writing needs a path.');
  const format = formatNamed(given.format);
  const options = checkedOptions(frame.state, 'write', format, given.options);
  const request = { ...given, format, path: files.resolve(given.path), options };
  requirePacker(application.driver.pool, encoderOf(format, options).packer);
  const keys = columnsOf(frame, given.partitionBy).map(({ id }) => frame.output.findIndex((own) => own.id === id));
  checkWritable(frame, request, keys, mode === 'overwrite');
  const { path } = request;
  const existing = files.stat(path);
  if (existing && mode === 'ignore') return;
  if (existing && mode !== 'overwrite' && mode !== 'append')
    throw new AnalysisException(
      'PATH_ALREADY_EXISTS',
      `Path ${given.path} already exists. Set mode as "overwrite" to overwrite it.`,
    );
  const isDynamic =
    keys.length > 0 &&
    /^dynamic$/i.test(options.partitionoverwritemode ?? conf.get('spark.sql.sources.partitionOverwriteMode'));
  const save: Save =
    mode === 'overwrite' && isDynamic
      ? {
          folder: path,
          mode: 'append',
          replaces: (written) => written.map(({ name }) => parentOf(childOf(path, name))),
        }
      : { folder: path, mode: mode === 'overwrite' || mode === 'append' ? mode : 'create' };
  const node = await frame.rdd(site, 'save');
  await commitFiles(application.driver.host, { ...save, marker: '_SUCCESS' }, async (staging) => {
    const action = writePartition(request, frame.schema, keys, uniqueName(), staging);
    return (await application.runJob(node, action, { action: 'save', site })).flat();
  });
}
