import { gzipSync } from 'fflate';
import type { Action } from '../computation.ts';
import type { Application } from '../driver/application.ts';
import type { RddNode } from '../lineage/rdd-node.ts';
import type { JobLabel } from '../scheduler/messages.ts';
import { shippable } from '../serialization/index.ts';
import { SparkError } from '../spark-error.ts';
import { childOf } from './paths.ts';

export const partFile = (folder: string, partition: number): string =>
  childOf(folder, `part-${String(partition).padStart(5, '0')}`);

const writePart = shippable(
  'engine.writePart',
  (folder: string, encode: Action<unknown, Uint8Array>, gzip: boolean): Action => ({
    run(records, scope) {
      const bytes = encode.run(records, scope);
      const path = partFile(folder, scope.task.partition);
      scope.task.host.files.write(gzip ? `${path}.gz` : path, gzip ? gzipSync(bytes) : bytes);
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

/** Saves an RDD as a new folder with a part file for each partition. A failed job leaves no folder. */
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
  files.mkdir(folder);
  try {
    await application.runJob(node, writePart(folder, encode, Boolean(codec)), label);
  } catch (error) {
    files.remove(folder);
    throw error;
  }
  files.write(childOf(folder, '_SUCCESS'), new Uint8Array());
}
