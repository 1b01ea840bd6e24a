import type { Application } from '../../engine/driver/application.ts';
import { message } from '../../engine/events/message.ts';
import { errors } from '../../messages/en/errors/servers.ts';
import { hashCode } from '../../rdd/keys/hash.ts';
import type { Clock } from '../../streaming/core/clock.ts';
import type { Feeds } from '../../streaming/sources/feeds.ts';
import type { KafkaMessage, OutgoingMessage, Page, Topics } from './calls.ts';
import { EARLIEST, LATEST, offsetsOf, type OffsetRange, type Offsets, type Place } from './offsets.ts';

const PARTITIONS = { setting: 'spark.shuffleboard.kafka.partitions', byDefault: 2, most: 64 };

interface Topic {
  partitions: KafkaMessage[][];
  keyless: number;
  listensTo: WeakSet<Feeds>;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

function countPartitions({ conf }: Application): number {
  const count = Number(conf[PARTITIONS.setting] ?? PARTITIONS.byDefault);
  if (Number.isInteger(count) && count >= 1 && count <= PARTITIONS.most) return count;
  throw new RangeError(`${PARTITIONS.setting} must be from 1 to ${PARTITIONS.most}, not ${conf[PARTITIONS.setting]}.`);
}

/** What stands in for a broker in the page. The driver keeps all of an application's messages. */
export class BuiltInTopics implements Topics {
  private static readonly all = new WeakMap<Application, BuiltInTopics>();
  private readonly topics = new Map<string, Topic>();

  private constructor(private readonly partitions: number) {}

  /** Undefined where there are real brokers. */
  static of(application: Application): BuiltInTopics | undefined {
    const { all } = BuiltInTopics;
    if (application.driver.host.hasFeeds && !all.has(application)) {
      all.set(application, new BuiltInTopics(countPartitions(application)));
      application.log.notice(message('stream.kafkaBuiltIn'));
    }
    return all.get(application);
  }

  names(): string[] {
    return [...this.topics.keys()];
  }

  offsets(topics: string[], at: number): Offsets {
    const offsetIn = (messages: KafkaMessage[]): number =>
      at === EARLIEST
        ? 0
        : at === LATEST
          ? messages.length
          : messages.findIndex(({ timestampMs }) => timestampMs >= at);
    const placesIn = (topic: string): Place[] =>
      this.topic(topic).partitions.map((messages, partition) => [topic, partition, offsetIn(messages)]);
    return offsetsOf(topics.flatMap(placesIn));
  }

  read({ topic, partition, fromOffset, untilOffset }: OffsetRange): Page {
    const held = this.topic(topic).partitions[partition];
    const page = { messages: held.slice(fromOffset, untilOffset), next: untilOffset };
    return untilOffset > held.length ? { ...page, loss: `${topic}-${partition} ends at offset ${held.length}` } : page;
  }

  /** Messages with the same key go to the same partition; those with none go round. */
  send(messages: OutgoingMessage[], timestampMs = Date.now()): void {
    for (const { topic: name, partition, key, ...content } of messages) {
      const topic = this.topic(name);
      const hash = (): number => (key ? hashCode(decoder.decode(key)) >>> 0 : topic.keyless++);
      const held = topic.partitions[partition ?? hash() % this.partitions];
      if (!held) throw new RangeError(errors.noPartition(name, partition));
      held.push({ key, ...content, offset: held.length, timestampMs, isAppendTime: false });
    }
  }

  /** From now on, what is typed into the Sources panel for these topics is added to them. */
  listen(topics: string[], feeds: Feeds, clock: Clock): void {
    for (const name of topics) {
      const { listensTo } = this.topic(name);
      if (listensTo.has(feeds)) continue;
      listensTo.add(feeds);
      feeds.subscribe({ kind: 'kafka', name }, ({ key, text }) => {
        const content = { key: key ? encoder.encode(key) : null, value: encoder.encode(text), headers: [] };
        this.send([{ topic: name, partition: null, ...content }], Math.floor(clock.now()));
      });
    }
  }

  private topic(name: string): Topic {
    if (!this.topics.has(name))
      this.topics.set(name, {
        partitions: Array.from({ length: this.partitions }, () => []),
        keyless: 0,
        listensTo: new WeakSet(),
      });
    return this.topics.get(name)!;
  }
}
