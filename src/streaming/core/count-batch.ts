import { readToEnd } from '../../engine/driver/checkpoints.ts';
import { message } from '../../engine/events/message.ts';
import type { BatchRdd, Stream } from './stream.ts';

/** Runs a job over all of a batch's RDD, so that its trace has the true count: `print` reads only the first records. */
export async function countBatch(stream: Stream<BatchRdd>, batch: number): Promise<void> {
  const { application } = stream.graph;
  const rdd = await stream.rddAt(batch);
  if (!rdd) return application.log.notice(message('stream.batchForgotten', { batch }));
  await stream.graph.language.beforeCaching?.(rdd);
  await application.runJob(rdd.node, readToEnd(), { action: 'count', site: null });
}
