// The file sink, which writes each batch exactly once. A batch counts as written when it is in `_spark_metadata`.
// Its files are named after it, so a second attempt replaces what a killed one left.
import { message } from '../../../engine/events/message.ts';
import type { Site } from '../../../engine/events/schema.ts';
import { requirePacker } from '../../../engine/files/codecs.ts';
import { commitFiles } from '../../../engine/files/commit.ts';
import { baseName, childOf } from '../../../engine/files/paths.ts';
import { numbersIn } from '../../../engine/files/whole-files.ts';
import type { Frame } from '../../api/frame.ts';
import { refreshPath } from '../../catalog/freshness.ts';
import { AnalysisException, illegalArgument } from '../../errors.ts';
import { checkedOptions } from '../../files/check-options.ts';
import { checkWritable, partitionKeys } from '../../files/check-writable.ts';
import { encoderOf } from '../../files/encoders.ts';
import { formatNamed } from '../../files/formats.ts';
import { filesUnder } from '../../files/listing.ts';
import { recordBatch, sinkLogOf } from '../../files/sink-log.ts';
import type { Storage } from '../../files/storage.ts';
import { writePartition } from '../../files/write-tasks.ts';
import type { OutputMode } from '../checks.ts';
import type { Sink } from './sink.ts';

export function fileSink({ state, schema }: Frame, site: Site | null, given: Storage, mode: OutputMode): Sink {
  const { application, conf, files } = state;
  const storage = { ...given, format: formatNamed(given.format) };
  const { format } = storage;
  if (mode !== 'append') {
    const text = `Invalid streaming output mode: ${mode}. Files can only be appended to. Use append mode, or foreachBatch.`;
    throw new AnalysisException('STREAMING_OUTPUT_MODE.UNSUPPORTED_DATASOURCE', text);
  }
  if (!given.options.path) throw illegalArgument('PATH_NOT_SPECIFIED', 'Writing needs a path.');
  checkWritable(schema, storage, conf);
  const options = checkedOptions(state, 'write', format, given.options);
  requirePacker(application.driver.pool, encoderOf(format, options).packer);
  const layout = { format, options, schema, keys: partitionKeys(schema, storage, conf), isBucketed: false };
  const folder = files.resolve(given.options.path);
  const log = sinkLogOf(folder);
  let lastWritten: number | undefined;

  function leftovers(job: string): string[] {
    const found = filesUnder(files, folder).map(({ path }) => path);
    return found.filter((path) => baseName(path).includes(job));
  }

  return {
    description: `FileSink[file:${folder}]`,
    open: () => files.mkdir(log),
    async write(frame, batch) {
      const isFirst = lastWritten === undefined;
      lastWritten ??= numbersIn(files, log).at(-1) ?? -1;
      if (batch <= lastWritten) return application.log.notice(message('stream.batchWritten', { folder, batch }), site);
      const [node, job] = [await frame.rdd(site, 'start'), `batch${String(batch).padStart(10, '0')}`];
      const replaces = (): string[] => (isFirst ? leftovers(job) : []);
      const written = await commitFiles(
        application.driver.host,
        { folder, mode: 'append', replaces },
        async (staging) =>
          (await application.runJob(node, writePartition(layout, job, staging), { action: 'start', site })).flat(),
      );
      const paths = written.map(({ name }) => childOf(folder, name));
      recordBatch(files, log, batch, paths);
      lastWritten = batch;
      refreshPath(state, folder);
    },
  };
}
