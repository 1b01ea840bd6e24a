// What streams and SQL ask of Kafka's client.
import { client } from '../calls.ts';
import type { Cluster } from './cluster.ts';
import type { Offsets, OffsetRange } from './offsets.ts';

export type Header = [key: string, value: Uint8Array | null];

export interface KafkaMessage {
  key: Uint8Array | null;
  value: Uint8Array | null;
  headers: Header[];
  offset: number;
  timestampMs: number;
  /** Whether the broker set the time, and not the producer. */
  isAppendTime: boolean;
}

/** With no partition, its key chooses one. */
export interface OutgoingMessage extends Pick<KafkaMessage, 'key' | 'value' | 'headers'> {
  topic: string;
  partition: number | null;
}

/** The first messages of a range, and where to go on. Offsets can have gaps. */
export interface Page {
  messages: KafkaMessage[];
  next: number;
  /** Set if the broker does not have the first offset. */
  loss?: string;
}

/** The topics of a cluster, or those that are built into the page. */
export interface Topics {
  names(): string[];
  /** `at` is `EARLIEST`, `LATEST` or a time. The offset is -1 where no message is that recent. */
  offsets(topics: string[], at: number): Offsets;
  read(range: OffsetRange): Page;
  /** Returns once the messages are stored. */
  send(messages: OutgoingMessage[]): void;
}

type OfCluster<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Result
    ? (cluster: Cluster, ...args: Args) => Result
    : never;
};

/** Each call but `greet` tries again for as long as Kafka's own client would. */
export type KafkaCalls = OfCluster<
  Topics & {
    /** Fails soon if no broker answers, since at the start that is more often a mistake than a restart. */
    greet(): void;
    /** Makes those that are missing, if the broker allows it. */
    create(topics: string[]): void;
    /** Those of a consumer group, which are -1 where it has none. */
    committed(group: string, partitions: Offsets): Offsets;
    commit(group: string, offsets: Offsets): void;
  }
>;

export const kafka = client<KafkaCalls>('kafka', 'a Kafka broker');
