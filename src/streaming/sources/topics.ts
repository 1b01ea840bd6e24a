import type { Application } from '../../engine/driver/application.ts';
import type { FeedMessage, OffsetRange } from '../../engine/events/stream-schema.ts';
import { hashCode } from '../../rdd/keys/hash.ts';
import type { StreamSource } from './source.ts';

const PARTITIONS = { setting: 'spark.shuffleboard.kafka.partitions', byDefault: 2, most: 64 };

/** One partition of a batch. The message at index i has the offset `fromOffset + i`. */
export interface TopicSlice extends OffsetRange {
  messages: [key: string | null, value: string][];
}

export type StartingOffset = [topic: string, partition: number, offset: number];

function countPartitions({ conf }: Application): number {
  const count = Number(conf[PARTITIONS.setting] ?? PARTITIONS.byDefault);
  if (Number.isInteger(count) && count >= 1 && count <= PARTITIONS.most) return count;
  throw new RangeError(`${PARTITIONS.setting} must be from 1 to ${PARTITIONS.most}, not ${conf[PARTITIONS.setting]}.`);
}

/** The unread end of a topic. Messages with the same key go to the same partition; those with none go round. */
class Topic {
  readonly name: string;
  private slices: TopicSlice[];
  private readonly firstWanted: number[];
  private keyless = 0;

  constructor(topic: string, partitions: number, starts: readonly StartingOffset[]) {
    this.name = topic;
    const empty = { topic, fromOffset: 0, untilOffset: 0 };
    this.slices = Array.from({ length: partitions }, (_, partition) => ({ ...empty, partition, messages: [] }));
    this.firstWanted = this.slices.map(
      ({ partition }) => starts.find((start) => start[0] === topic && start[1] === partition)?.[2] ?? 0,
    );
  }

  append({ key, text }: FeedMessage): void {
    const hash = key ? hashCode(key) >>> 0 : this.keyless++;
    const slice = this.slices[hash % this.slices.length];
    if (slice.untilOffset++ < this.firstWanted[slice.partition]) slice.fromOffset++;
    else slice.messages.push([key || null, text]);
  }

  cut(): TopicSlice[] {
    const { slices } = this;
    this.slices = slices.map((slice) => ({ ...slice, fromOffset: slice.untilOffset, messages: [] }));
    return slices;
  }
}

export function rangeOf({ topic, partition, fromOffset, untilOffset }: TopicSlice): OffsetRange {
  return { topic, partition, fromOffset, untilOffset };
}

/** Built-in Kafka topics. A batch has a partition for each of theirs, even where it has no messages. */
export function topicSource(
  application: Application,
  names: readonly string[],
  starts: readonly StartingOffset[] = [],
): StreamSource<TopicSlice[]> {
  if (names.length === 0 || names.some((name) => typeof name !== 'string')) {
    throw new TypeError('A Kafka stream needs the name of at least one topic.');
  }
  const topics = [...new Set(names)].map((name) => new Topic(name, countPartitions(application), starts));
  return {
    open({ feeds }) {
      const hangUps = topics.map((topic) =>
        feeds.subscribe({ kind: 'kafka', name: topic.name }, (message) => topic.append(message)),
      );
      return () => hangUps.forEach((hangUp) => hangUp());
    },
    cut() {
      const content = topics.flatMap((topic) => topic.cut());
      const records = content.reduce((sum, { messages }) => sum + messages.length, 0);
      return { content, records, offsets: content.map(rangeOf) };
    },
  };
}
