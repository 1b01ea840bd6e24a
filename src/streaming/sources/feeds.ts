import type { Application } from '../../engine/driver/application.ts';
import { message } from '../../engine/events/message.ts';
import type { Feed, FeedMessage } from '../../engine/events/stream-schema.ts';
import { SparkError } from '../../engine/spark-error.ts';

type Reader = (sent: FeedMessage) => void;

const keyOf = ({ kind, name }: Feed): string => `${kind} ${name}`;

/** The terminals, topics and event feeds of the page's Sources panel. Every reader of a feed gets all its messages. */
export class Feeds {
  private readonly feeds = new Map<string, { feed: Feed; readers: Set<Reader> }>();
  private readonly application: Application;

  constructor(application: Application) {
    this.application = application;
  }

  /** Returns the function that unsubscribes. */
  subscribe(feed: Feed, reader: Reader): () => void {
    const { log, driver } = this.application;
    if (feed.kind === 'kafka' || feed.kind === 'flume') {
      if (!driver.host.hasFeeds) {
        const server = feed.kind === 'kafka' ? 'a Kafka broker' : 'a Flume agent';
        throw new SparkError(
          `Shuffleboard cannot connect to ${server}, so nothing would ever come from ${feed.name}. Run this program in the page, whose Sources panel stands in for one, or use socketTextStream.`,
        );
      }
      log.notice(message(`stream.${feed.kind}BuiltIn`));
    }
    const entry = this.feeds.get(keyOf(feed)) ?? { feed, readers: new Set() };
    this.feeds.set(keyOf(feed), entry);
    entry.readers.add(reader);
    return () => entry.readers.delete(reader);
  }

  list(): Feed[] {
    return [...this.feeds.values()].map(({ feed }) => feed);
  }

  send(feed: Feed, messages: readonly FeedMessage[]): void {
    for (const reader of this.feeds.get(keyOf(feed))?.readers ?? []) messages.forEach((message) => reader(message));
  }
}
