// Kafka's topics as a stream's input. A batch has a partition for each of theirs, even where it has no messages.
import type { Application } from '../../engine/driver/application.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { BuiltInTopics } from '../../servers/kafka/built-in.ts';
import { kafka, type KafkaMessage } from '../../servers/kafka/calls.ts';
import {
  EARLIEST,
  LATEST,
  mapOffsets,
  offsetAt,
  offsetsOf,
  rangesBetween,
  sizeOf,
  type OffsetRange,
  type Offsets,
  type Place,
} from '../../servers/kafka/offsets.ts';
import { consumerOf, type TopicRequest } from './kafka-params.ts';
import type { StreamSource } from './source.ts';

/** One partition of a batch. */
export interface TopicSlice extends OffsetRange {
  messages: [key: Uint8Array | null, value: Uint8Array | null, offset: number, timestampMs: number][];
}

export interface TopicSource extends StreamSource<TopicSlice[]> {
  /** Stores the ranges' ends as the offsets of the consumer group. */
  commit(ranges: OffsetRange[]): Promise<void>;
}

const ZOOKEEPER_ADVICE =
  "Older courses give createStream the address of ZooKeeper, which Kafka 4 no longer has. Give a broker's, such as localhost:9092.";

export function rangeOf({ topic, partition, fromOffset, untilOffset }: OffsetRange): OffsetRange {
  return { topic, partition, fromOffset, untilOffset };
}

const sliceOf = (range: OffsetRange, messages: KafkaMessage[]): TopicSlice => ({
  ...range,
  messages: messages.map(({ key, value, offset, timestampMs }) => [key, value, offset, timestampMs]),
});

const endsOf = (ranges: OffsetRange[]): Offsets =>
  offsetsOf(ranges.map(({ topic, partition, untilOffset }): Place => [topic, partition, untilOffset]));

/** How many messages a batch may take from a partition. */
function rateLimit({ conf }: Application, intervalMs: number): number {
  const rate = Number(conf['spark.streaming.kafka.maxRatePerPartition'] ?? 0);
  return rate > 0 ? Math.max(1, Math.floor((rate * intervalMs) / 1000)) : Infinity;
}

const nextRanges = (from: Offsets, latest: Offsets, most: number): OffsetRange[] =>
  rangesBetween(from, latest).map((range) => ({
    ...range,
    untilOffset: Math.min(range.untilOffset, range.fromOffset + most),
  }));

/** Built-in topics begin empty in every run, so there is no position to resume from. */
function builtInSource(builtIn: BuiltInTopics, { topics, params, starts }: TopicRequest): TopicSource {
  let [position, most] = [{} as Offsets, Infinity];
  return {
    open({ application, feeds, clock, intervalMs }) {
      const isFromStart = /^(smallest|earliest)$/.test(params['auto.offset.reset'] ?? '');
      const usual = builtIn.offsets(topics, isFromStart ? EARLIEST : LATEST);
      position = mapOffsets(usual, (topic, partition, at) => offsetAt(offsetsOf(starts), topic, partition) ?? at);
      most = rateLimit(application, intervalMs);
      builtIn.listen(topics, feeds, clock);
      return () => {};
    },
    cut() {
      // A starting offset can be one that the topic has yet to reach.
      const ranges = nextRanges(position, builtIn.offsets(topics, LATEST), most).map((range) =>
        sizeOf(range) < 0 ? { ...range, untilOffset: range.fromOffset } : range,
      );
      position = endsOf(ranges);
      const content = ranges.map((range) => sliceOf(range, builtIn.read(range).messages));
      return { content, records: ranges.reduce((sum, range) => sum + sizeOf(range), 0), offsets: ranges };
    },
    commit: async () => {},
  };
}

/** The driver reads each batch's messages, while the clock goes on. A batch waits for a broker that is away. */
function brokerSource(application: Application, request: TopicRequest): TopicSource {
  const { topics, starts, api } = request;
  const { cluster, group, commits, reset } = consumerOf(request);
  const [now, later] = [kafka.waiting(application.driver.host), kafka.later(application.driver.host)];
  let [position, most] = [Promise.resolve<Offsets>({}), Infinity];

  function greet(): void {
    try {
      now.greet(cluster);
    } catch (error) {
      throw api === 'receiver' ? new SparkError(`${(error as Error).message}\n${ZOOKEEPER_ADVICE}`) : error;
    }
  }

  function firstOffsets(): Offsets {
    now.create(cluster, topics);
    const usual = now.offsets(cluster, topics, reset);
    const stored = group === undefined ? {} : now.committed(cluster, group, usual);
    return mapOffsets(usual, (topic, partition, at) => {
      const committed = offsetAt(stored, topic, partition) ?? -1;
      return offsetAt(offsetsOf(starts), topic, partition) ?? (committed >= 0 ? committed : at);
    });
  }

  async function read(range: OffsetRange): Promise<TopicSlice> {
    const pages: KafkaMessage[][] = [];
    for (let { fromOffset } = range; fromOffset < range.untilOffset || sizeOf(range) < 0;) {
      const { messages, next, loss } = await later.read(cluster, { ...range, fromOffset });
      if (loss) throw new SparkError(`Offsets out of range: ${loss}.`);
      pages.push(messages);
      fromOffset = next;
    }
    return sliceOf(range, pages.flat());
  }

  async function commit(ranges: OffsetRange[]): Promise<void> {
    if (group === undefined) throw new SparkError('Committing offsets needs the Kafka parameter group.id.');
    await later.commit(cluster, group, endsOf(ranges));
  }

  async function readFrom(from: Offsets): Promise<TopicSlice[]> {
    const slices = await Promise.all(nextRanges(from, await later.offsets(cluster, topics, LATEST), most).map(read));
    if (commits && slices.some((slice) => sizeOf(slice) > 0)) await commit(slices);
    return slices;
  }

  return {
    open({ intervalMs, resumeFrom }) {
      greet();
      position = Promise.resolve((resumeFrom as Offsets | undefined) ?? firstOffsets());
      most = rateLimit(application, intervalMs);
      return () => {};
    },
    cut() {
      const from = position;
      const content = from.then(readFrom);
      // What a batch fails to read is left for the next.
      position = content.then(endsOf, () => from);
      return { content, records: null, position };
    },
    commit,
  };
}

export function topicSource(application: Application, given: TopicRequest): TopicSource {
  if (given.topics.length === 0 || given.topics.some((name) => typeof name !== 'string')) {
    throw new TypeError('A Kafka stream needs the name of at least one topic.');
  }
  const [request, builtIn] = [{ ...given, topics: [...new Set(given.topics)] }, BuiltInTopics.of(application)];
  return builtIn ? builtInSource(builtIn, request) : brokerSource(application, request);
}
