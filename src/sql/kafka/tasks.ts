// What a task does with a topic.
import { message, type Message } from '../../engine/events/message.ts';
import { kafka, type Page } from '../../servers/kafka/calls.ts';
import type { Cluster } from '../../servers/kafka/cluster.ts';
import type { OffsetRange } from '../../servers/kafka/offsets.ts';
import { runtimeError } from '../errors.ts';
import { Batch } from '../operators/batch.ts';
import { operator, rowAction } from '../operators/operator.ts';
import { messageOf, rowOf } from './columns.ts';

export interface TopicSplit {
  range: OffsetRange;
  /** The messages of a built-in topic come with the task. */
  page?: Page;
}

export function reportLoss(loss: string, fails: boolean, log: { notice(told: Message): void }): void {
  if (!fails) return log.notice(message('stream.kafkaDataLost', { loss }));
  const remedy = 'To go on without it, set the option failOnDataLoss to false.';
  throw runtimeError(
    'KAFKA_DATA_LOSS',
    `Some data may have been lost, as it is not in Kafka any more: ${loss}. ${remedy}`,
  );
}

export const scanTopics = operator(
  'scanTopics',
  function* ({ task, split }, cluster: Cluster, failOnDataLoss: boolean, ordinals: number[]) {
    const { range, page } = split as TopicSplit;
    for (let { fromOffset } = range; fromOffset < range.untilOffset;) {
      const { messages, next, loss } = page ?? kafka.waiting(task.host).read(cluster, { ...range, fromOffset });
      if (loss) reportLoss(loss, failOnDataLoss, task.printer);
      const rows = messages.map((each) => rowOf(range, each)).map((row) => ordinals.map((at) => row[at]));
      yield* Batch.ofRows(rows, ordinals.length).inSlices();
      fromOffset = next;
    }
  },
);

/** Gives the number of messages. */
export const sendRows = rowAction('sendRows', (batches, { task }, cluster: Cluster) => {
  let count = 0;
  for (const batch of batches) {
    kafka.waiting(task.host).send(cluster, batch.rows().map(messageOf));
    count += batch.length;
  }
  return count;
});
