// The Kafka and Flume calls of older courses. In the page they read from the Sources panel, and reach no server.
import type { OffsetRange } from '../../engine/events/stream-schema.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { StorageLevel } from '../../rdd/storage-level.ts';
import type { Place } from '../../servers/kafka/offsets.ts';
import type { TopicRequest } from '../sources/kafka-params.ts';
import { flumeSource, type FlumeRequest } from '../sources/receivers.ts';
import { rangeOf, topicSource, type TopicSlice, type TopicSource } from '../sources/topics.ts';
import { fromPartitions } from './batch-rdds.ts';
import type { StreamingContext } from './context.ts';
import type { DStream } from './dstream.ts';

type Table<T> = Record<string, T> | ReadonlyMap<string, T>;
type Params = Table<string | number | boolean>;
type Messages = DStream<[key: string | null, value: string]>;

export interface ConsumerRecord {
  topic: string;
  partition: number;
  offset: number;
  timestamp: number;
  key: string | null;
  value: string;
}

export interface FlumeEvent {
  headers: Record<string, string>;
  body: string;
  /** The body as it came, where it is not all text. */
  bytes?: Uint8Array;
}

const ranges = new WeakMap<object, OffsetRange[]>();
const sources = new WeakMap<object, TopicSource>();

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const textOf = (bytes: Uint8Array | null): string | null => bytes && decoder.decode(bytes);
const entriesOf = <T>(table: Table<T>): [string, T][] => (table instanceof Map ? [...table] : Object.entries(table));
const listOf = (topics: Iterable<string>): string[] => (typeof topics === 'string' ? [topics] : [...topics]);
const paramsOf = (params: Params): TopicRequest['params'] =>
  Object.fromEntries(entriesOf(params).map(([name, value]) => [name, String(value)]));

const pairsOf = ({ messages }: TopicSlice): unknown[] => messages.map(([key, value]) => [textOf(key), textOf(value)]);
const recordsOf = ({ topic, partition, messages }: TopicSlice): unknown[] =>
  messages.map(([key, value, offset, timestamp]) => {
    return { topic, partition, offset, timestamp, key: textOf(key), value: textOf(value) };
  });

function readTopics<T>(ssc: StreamingContext, request: TopicRequest): DStream<T> {
  const source = topicSource(ssc.application, request);
  const operation = request.api === 'receiver' ? 'createStream' : 'createDirectStream';
  const stream = ssc.input<TopicSlice[], T>(operation, source, (label, slices) => {
    const held = fromPartitions(ssc.application, label, slices.map(request.api === 'consumer' ? recordsOf : pairsOf));
    ranges.set(held.rdd, slices.map(rangeOf));
    return held;
  });
  sources.set(stream, source);
  return stream;
}

/** Streams from Kafka's topics or, in the page, from the built-in ones. */
export const KafkaUtils = {
  /** Gives `[key, value]`, from where the group stopped. `brokers` takes the place of ZooKeeper's address. */
  createStream(
    ssc: StreamingContext,
    brokers: string,
    groupId: string,
    topics: Table<number>,
    _storageLevel?: StorageLevel,
  ): Messages {
    const params = { 'bootstrap.servers': brokers, 'group.id': groupId };
    return readTopics(ssc, { api: 'receiver', topics: entriesOf(topics).map(([name]) => name), params, starts: [] });
  },

  /** Gives `[key, value]`. */
  createDirectStream: (ssc: StreamingContext, kafkaParams: Params, topics: Iterable<string>): Messages =>
    readTopics(ssc, { api: 'direct', topics: listOf(topics), params: paramsOf(kafkaParams), starts: [] }),

  /** Gives whole records, from where the group stopped: Scala's `createDirectStream` with `Subscribe`. */
  subscribe: (
    ssc: StreamingContext,
    kafkaParams: Params,
    topics: Iterable<string>,
    starts: Iterable<Place> = [],
  ): DStream<ConsumerRecord> =>
    readTopics(ssc, { api: 'consumer', topics: listOf(topics), params: paramsOf(kafkaParams), starts: [...starts] }),

  /** The offsets behind each partition of a Kafka stream's own RDD: Scala's `HasOffsetRanges`. */
  offsetRanges(rdd: RDD<unknown>): OffsetRange[] {
    const found = ranges.get(rdd);
    if (!found) throw new SparkError(errors.noOffsets());
    return found;
  },

  /** Stores the ranges' ends as the offsets of the stream's group: Scala's `CanCommitOffsets`. */
  commit(stream: DStream<ConsumerRecord>, offsetRanges: Iterable<OffsetRange>): Promise<void> {
    const source = sources.get(stream);
    if (!source) throw new SparkError('Only a Kafka stream itself can commit offsets, not those made from it.');
    return source.commit([...offsetRanges]);
  },
};

function flumeEventOf(headers: FlumeEvent['headers'], bytes: Uint8Array): FlumeEvent {
  const body = decoder.decode(bytes);
  return body.includes('\uFFFD') ? { headers, body, bytes } : { headers, body };
}

function readFlume(ssc: StreamingContext, request: FlumeRequest): DStream<FlumeEvent> {
  return ssc.input(request.operation, flumeSource(ssc.application, request), (label, blocks) => {
    const partitions = blocks.map((block) => block.map(({ headers, body }) => flumeEventOf(headers, body)));
    return fromPartitions(ssc.application, label, partitions);
  });
}

/** Streams of events from a Flume agent or, in the page, from built-in feeds. */
export const FlumeUtils = {
  /** Listens on this address for an agent's Avro sink. */
  createStream: (
    ssc: StreamingContext,
    hostname: string,
    port: number,
    _storageLevel?: StorageLevel,
    enableDecompression = false,
  ) => readFlume(ssc, { operation: 'createStream', addresses: [[hostname, port]], isCompressed: enableDecompression }),

  /** Only in the page. */
  createPollingStream: (ssc: StreamingContext, hostname: string, port: number, _storageLevel?: StorageLevel) =>
    readFlume(ssc, { operation: 'createPollingStream', addresses: [[hostname, port]], isCompressed: false }),
};
