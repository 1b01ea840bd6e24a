import type { Feed, FeedMessage } from '../../engine/events/stream-schema.ts';

type Reader = (sent: FeedMessage) => void;

const keyOf = ({ kind, name }: Feed): string => `${kind} ${name}`;

/** The terminals, topics and event feeds of the page's Sources panel. Every reader of a feed gets all its messages. */
export class Feeds {
  private readonly feeds = new Map<string, { feed: Feed; readers: Set<Reader> }>();

  /** Returns the function that unsubscribes. */
  subscribe(feed: Feed, reader: Reader): () => void {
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
