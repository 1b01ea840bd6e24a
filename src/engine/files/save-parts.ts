import type { Action } from '../computation.ts';
import type { Application } from '../driver/application.ts';
import type { RddNode } from '../lineage/rdd-node.ts';
import type { JobLabel } from '../scheduler/messages.ts';
import { shippable } from '../serialization/index.ts';
import { SparkError } from '../spark-error.ts';
import { codecOfClass, packers, requirePacker, suffixOf, type Codec } from './codecs.ts';
import { commitFiles } from './commit.ts';
import { stageFile, type StagedFile } from './staging.ts';

export const partName = (partition: number): string => `part-${String(partition).padStart(5, '0')}`;

const writePart = shippable(
  'engine.writePart',
  (staging: string, encode: Action<unknown, Uint8Array>, codec?: Codec): Action<unknown, StagedFile> => ({
    run(records, scope) {
      const { host, partition } = scope.task;
      const [name, bytes] = [partName(partition), encode.run(records, scope)];
      return stageFile(host.files, staging, name + suffixOf(codec), codec ? packers[codec](bytes) : bytes);
    },
  }),
);

export interface SaveOptions {
  path: string;
  /** Makes the content of one part file. */
  encode: Action<unknown, Uint8Array>;
  /** A Hadoop codec's class name. */
  codec?: string;
}

/** Saves an RDD as a new folder with a part file for each partition. */
export async function saveParts(
  application: Application,
  node: RddNode,
  options: SaveOptions,
  label: JobLabel,
): Promise<void> {
  const { path, encode } = options;
  const { files } = application.driver.host;
  const folder = files.resolve(path);
  const codec = options.codec ? codecOfClass(options.codec) : undefined;
  requirePacker(application.driver.pool, codec);
  if (files.stat(folder)) {
    throw new SparkError(
      `Output directory ${path} already exists. Spark never overwrites: delete it or choose another name.`,
    );
  }
  await commitFiles(application.driver.host, { folder, mode: 'create', marker: '_SUCCESS' }, (staging) =>
    application.runJob(node, writePart(staging, encode, codec), label),
  );
}
