// The Kafka and Flume calls of older courses. Both read from the page's Sources panel, and reach no server.
import type { OffsetRange } from '../../engine/events/stream-schema.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { StorageLevel } from '../../rdd/storage-level.ts';
import { flumeSource, type FlumeEvent } from '../sources/receivers.ts';
import { rangeOf, topicSource } from '../sources/topics.ts';
import { fromPartitions } from './batch-rdds.ts';
import type { StreamingContext } from './context.ts';
import type { DStream } from './dstream.ts';

type Table<T> = Record<string, T> | ReadonlyMap<string, T>;
type Messages = DStream<[key: string | null, value: string]>;

const ranges = new WeakMap<object, OffsetRange[]>();

function readTopics(ssc: StreamingContext, operation: string, topics: string[]): Messages {
  return ssc.input(operation, topicSource(ssc.application, topics), (label, slices) => {
    const partitions = slices.map(({ messages }) => messages);
    const held = fromPartitions(ssc.application, label, partitions);
    ranges.set(held.rdd, slices.map(rangeOf));
    return held;
  });
}

/** Streams of `[key, value]` from built-in topics. No broker is reached, and the connection settings have no effect. */
export const KafkaUtils = {
  createStream: (
    ssc: StreamingContext,
    _zkQuorum: string,
    _groupId: string,
    topics: Table<number>,
    _storageLevel?: StorageLevel,
  ): Messages => readTopics(ssc, 'createStream', topics instanceof Map ? [...topics.keys()] : Object.keys(topics)),

  createDirectStream: (ssc: StreamingContext, _kafkaParams: Table<string>, topics: Iterable<string>): Messages =>
    readTopics(ssc, 'createDirectStream', typeof topics === 'string' ? [topics] : [...topics]),

  /** The offsets behind each partition of a Kafka stream's own RDD: Scala's `HasOffsetRanges`. */
  offsetRanges(rdd: RDD<unknown>): OffsetRange[] {
    const found = ranges.get(rdd);
    if (!found) throw new SparkError(errors.noOffsets());
    return found;
  },
};

function readFeeds(ssc: StreamingContext, operation: string, addresses: [string, number][]): DStream<FlumeEvent> {
  return ssc.input(operation, flumeSource(addresses), (label, blocks) =>
    fromPartitions(ssc.application, label, blocks),
  );
}

/** Streams of events from built-in feeds. No agent is reached. */
export const FlumeUtils = {
  createStream: (ssc: StreamingContext, hostname: string, port: number, _storageLevel?: StorageLevel) =>
    readFeeds(ssc, 'createStream', [[hostname, port]]),

  createPollingStream: (ssc: StreamingContext, hostname: string, port: number, _storageLevel?: StorageLevel) =>
    readFeeds(ssc, 'createPollingStream', [[hostname, port]]),
};
