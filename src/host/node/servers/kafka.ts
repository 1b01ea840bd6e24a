// Reads and writes a cluster's topics, by offset, as Spark does. No consumer group is joined.
import {
  compatibilityPartitioner,
  fetchV12,
  NetworkError,
  type ClusterMetadata,
  type CompressionAlgorithmValue,
} from '@platformatic/kafka';
import { SparkError } from '../../../engine/spark-error.ts';
import type { Later } from '../../../servers/calls.ts';
import type { KafkaCalls, OutgoingMessage, Page } from '../../../servers/kafka/calls.ts';
import type { Cluster } from '../../../servers/kafka/cluster.ts';
import {
  EARLIEST,
  LATEST,
  mapOffsets,
  offsetsOf,
  placesOf,
  type OffsetRange,
  type Offsets,
  type Place,
} from '../../../servers/kafka/offsets.ts';
import { completeCodecs } from './kafka-codecs.ts';
import { pageOf } from './kafka-records.ts';
import { causesOf, withSession, type Session } from './kafka-session.ts';

const GREETING_MS = 5000;
/** A broker sends a larger batch all the same, if it is the first. */
const PAGE_BYTES = 2 ** 20;
const FETCH_WAIT_MS = 500;
/** At most what a record adds to its key and value, or a header to its own. */
const RECORD_OVERHEAD = 32;
/** Well within what a broker takes by default. */
const SEND_BYTES = 2 ** 19;

completeCodecs();

const isUnknownTopic = (error: Error): boolean => error.message.startsWith('Unknown topic');

/** With `creates`, a topic that is missing is asked for, and is there soon if the broker makes topics on demand. */
function metadataOf({ consumer }: Session, topics: string[], creates = false): Promise<ClusterMetadata> {
  return consumer.metadata({ topics: [...topics], forceUpdate: true, autocreateTopics: creates }).catch((error) => {
    if (!isUnknownTopic(error)) throw error;
    if (creates) throw new NetworkError(error.message);
    const message = `${error.message} This server does not host this topic. Create it first, or check its name.`;
    throw Object.assign(new SparkError(message), { name: 'UnknownTopicOrPartitionException' });
  });
}

async function offsetsAt(
  session: Session,
  { readsCommitted }: Cluster,
  topics: string[],
  at: number,
): Promise<Offsets> {
  if (topics.length === 0) return {};
  await metadataOf(session, topics);
  const found = await session.consumer.listOffsets({
    topics,
    timestamp: BigInt(at),
    isolationLevel: Number(readsCommitted),
  });
  return offsetsOf(
    [...found].flatMap(([topic, all]) => all.map((offset, partition): Place => [topic, partition, Number(offset)])),
  );
}

/** The client's own `fetch` lets some messages of aborted transactions through, so this sends the request itself. */
async function fetchPage({ consumer }: Session, { readsCommitted }: Cluster, range: OffsetRange): Promise<Page | null> {
  const { topic, partition, fromOffset } = range;
  const { topics, brokers } = await consumer.metadata({ topics: [topic] });
  const leader = brokers.get(topics.get(topic)!.partitions[partition]?.leader);
  if (!leader) throw new NetworkError(`${topic}-${partition} has no leader.`);
  const epochs = { currentLeaderEpoch: -1, lastFetchedEpoch: -1 };
  const partitions = [{ partition, fetchOffset: BigInt(fromOffset), partitionMaxBytes: PAGE_BYTES, ...epochs }];
  const connection = await consumer.connections.get(leader);
  const limits = [FETCH_WAIT_MS, 1, PAGE_BYTES, Number(readsCommitted)] as const;
  try {
    const { responses } = await fetchV12.api.async(
      connection,
      ...limits,
      0,
      -1,
      [{ topicId: topic, partitions }],
      [],
      '',
    );
    const { records = [], abortedTransactions } = responses[0].partitions[0];
    return records.length > 0 ? pageOf(range, records, abortedTransactions ?? []) : null;
  } catch (error) {
    if (causesOf(error).some(({ apiId }) => apiId === 'OFFSET_OUT_OF_RANGE')) return null;
    throw error;
  }
}

async function read(session: Session, cluster: Cluster, range: OffsetRange): Promise<Page> {
  const page = await fetchPage(session, cluster, range);
  if (page) return page;
  const { topic, partition, fromOffset, untilOffset } = range;
  const edge = async (at: number): Promise<number> =>
    (await offsetsAt(session, cluster, [topic], at))[topic][partition];
  const [first, end] = [await edge(EARLIEST), await edge(LATEST)];
  if (fromOffset >= first && fromOffset < end)
    throw new NetworkError(`${topic}-${partition} sent nothing from offset ${fromOffset}.`);
  const loss = `offset ${fromOffset} of ${topic}-${partition} is wanted, but the broker has those from ${first} until ${end}`;
  return { messages: [], next: fromOffset < first ? first : untilOffset, loss };
}

const bytesOf = ({ key, value, headers }: OutgoingMessage): number =>
  headers.reduce(
    (sum, [name, content]) => sum + Buffer.byteLength(name) + (content?.length ?? 0) + RECORD_OVERHEAD,
    (key?.length ?? 0) + (value?.length ?? 0) + RECORD_OVERHEAD,
  );

function* inRequests(messages: OutgoingMessage[], { mostRequestBytes }: Cluster): Iterable<OutgoingMessage[]> {
  let [request, size] = [[] as OutgoingMessage[], 0];
  for (const message of messages) {
    const bytes = bytesOf(message);
    if (bytes > mostRequestBytes)
      throw new SparkError(
        `A message of ${bytes} bytes is larger than kafka.max.request.size, which is ${mostRequestBytes}.`,
      );
    if (request.length > 0 && size + bytes > Math.min(SEND_BYTES, mostRequestBytes)) {
      yield request;
      [request, size] = [[], 0];
    }
    request.push(message);
    size += bytes;
  }
  if (request.length > 0) yield request;
}

const bufferOf = (bytes: Uint8Array | null): Buffer =>
  (bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)) as Buffer;

/** As with Kafka's own client, a key goes where murmur2 says, and a request's messages with none stay together. */
async function send(session: Session, { acks, compression }: Cluster, request: OutgoingMessage[]): Promise<void> {
  const { topics } = await metadataOf(session, [...new Set(request.map(({ topic }) => topic))], true);
  const [sticky, timestamp] = [Math.floor(Math.random() * 2 ** 30), BigInt(Date.now())];
  const messages = request.map(({ topic, partition, key, value, headers }) => {
    const count = topics.get(topic)!.partitionsCount;
    if (partition !== null && !(partition >= 0 && partition < count))
      throw new SparkError(`The topic ${topic} has no partition ${partition}. Its partitions are 0 to ${count - 1}.`);
    return {
      topic,
      timestamp,
      key: bufferOf(key),
      value: bufferOf(value),
      partition: partition ?? (key ? compatibilityPartitioner({ topic }, bufferOf(key)) : sticky) % count,
      headers: new Map(headers.map(([name, content]) => [Buffer.from(name), bufferOf(content)])),
    };
  });
  await session.producer.send({ messages, acks, compression: compression as CompressionAlgorithmValue });
}

export const kafkaCalls: Later<KafkaCalls> = {
  async greet(cluster) {
    const [patienceMs, requestTimeoutMs] = [cluster.patienceMs, cluster.requestTimeoutMs].map((ms) =>
      Math.min(ms, GREETING_MS),
    );
    await withSession({ ...cluster, patienceMs, requestTimeoutMs }, ({ consumer }) => consumer.listApis());
  },
  create: (cluster, topics) => withSession(cluster, async (session) => void (await metadataOf(session, topics, true))),
  names: (cluster) => withSession(cluster, ({ admin }) => admin.listTopics()),
  offsets: (cluster, topics, at) => withSession(cluster, (session) => offsetsAt(session, cluster, topics, at)),
  read: (cluster, range) => withSession(cluster, (session) => read(session, cluster, range)),

  async send(cluster, messages) {
    for (const request of inRequests(messages, cluster))
      await withSession(cluster, (session) => send(session, cluster, request));
  },

  async committed(cluster, group, wanted) {
    const topics = Object.entries(wanted).map(([topic, own]) => ({ topic, partitions: Object.keys(own).map(Number) }));
    const found = await withSession(cluster, ({ consumer }) => consumer.listCommittedOffsets({ topics }), group);
    return mapOffsets(wanted, (topic, partition) => Number(found.get(topic)?.[partition] ?? -1));
  },

  commit(cluster, group, reached) {
    const offsets = placesOf(reached).map(([topic, partition, at]) => ({
      topic,
      partition,
      offset: BigInt(at),
      leaderEpoch: -1,
    }));
    return withSession(cluster, ({ consumer }) => consumer.commit({ offsets }), group);
  },
};
