// The `kafkaParams` of a DStream, which courses write with the names of Kafka 0.8 as well as today's.
import { SparkError } from '../../engine/spark-error.ts';
import { clusterOf, type Cluster } from '../../servers/kafka/cluster.ts';
import { EARLIEST, LATEST, type Place } from '../../servers/kafka/offsets.ts';

export interface TopicRequest {
  /** `createStream`, `createDirectStream` for Kafka 0.8, or the same for Kafka 0.10, which takes a consumer strategy. */
  api: 'receiver' | 'direct' | 'consumer';
  topics: string[];
  params: Record<string, string | undefined>;
  starts: Place[];
}

export interface Consumer {
  cluster: Cluster;
  /** The group whose offsets it begins at. The direct stream of Kafka 0.8 uses none. */
  group: string | undefined;
  /** Whether it stores how far it has read as the group's offsets. */
  commits: boolean;
  /** Where it begins in a partition for which it has no offset. */
  reset: number;
}

export function consumerOf({ api, params }: TopicRequest): Consumer {
  const {
    'metadata.broker.list': oldBrokers,
    'bootstrap.servers': brokers = oldBrokers,
    'auto.commit.enable': oldCommits = 'true',
    'enable.auto.commit': commits = oldCommits,
    'auto.offset.reset': reset = 'latest',
    'group.id': groupId,
    ...others
  } = params;
  if (!brokers) throw new SparkError('Must specify metadata.broker.list or bootstrap.servers, such as localhost:9092.');
  if (!/^(smallest|earliest|largest|latest)$/.test(reset))
    throw new SparkError(`The Kafka option auto.offset.reset=${reset} is not supported. Use earliest or latest.`);
  const isMoot = ([name, value = '']: [string, string | undefined]): boolean =>
    /^(zookeeper\..*|auto\.commit\.interval\.ms)$/.test(name) ||
    (/^(key|value)\.deserializer$/.test(name) && value.endsWith('StringDeserializer'));
  const settings = Object.fromEntries(Object.entries(others).filter((entry) => !isMoot(entry)));
  const group = api === 'direct' ? undefined : groupId;
  return {
    cluster: clusterOf({ ...settings, 'bootstrap.servers': brokers }),
    group,
    commits: group !== undefined && /^true$/i.test(commits),
    reset: /^(smallest|earliest)$/.test(reset) ? EARLIEST : LATEST,
  };
}
