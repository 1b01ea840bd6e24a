import { gzipSync } from 'fflate';
import type { Action } from '../computation.ts';
import type { Application } from '../driver/application.ts';
import type { RddNode } from '../lineage/rdd-node.ts';
import type { JobLabel } from '../scheduler/messages.ts';
import { shippable } from '../serialization/index.ts';
import { SparkError } from '../spark-error.ts';
import { commitFiles } from './commit.ts';
import { stageFile, type StagedFile } from './staging.ts';

export const partName = (partition: number): string => `part-${String(partition).padStart(5, '0')}`;

const writePart = shippable(
  'engine.writePart',
  (staging: string, encode: Action<unknown, Uint8Array>, gzip: boolean): Action<unknown, StagedFile> => ({
    run(records, scope) {
      const { host, partition } = scope.task;
      const [name, bytes] = [partName(partition), encode.run(records, scope)];
      return stageFile(host.files, staging, gzip ? `${name}.gz` : name, gzip ? gzipSync(bytes) : bytes);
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
  const { path, encode, codec } = options;
  const { files } = application.driver.host;
  const folder = files.resolve(path);
  if (codec && !/gzip/i.test(codec)) throw new SparkError(`The codec ${codec} is not supported; GzipCodec is.`);
  if (files.stat(folder)) {
    throw new SparkError(
      `Output directory ${path} already exists. Spark never overwrites: delete it or choose another name.`,
    );
  }
  await commitFiles(application.driver.host, { folder, mode: 'create', marker: '_SUCCESS' }, (staging) =>
    application.runJob(node, writePart(staging, encode, Boolean(codec)), label),
  );
}
