import { LIMITS } from '../limits.ts';

const BURST = 100;
const INTERVAL_MS = 50;

/**
 * Gathers items to post together. It needs no timer, because the sender may be in a busy loop: `flushSoon`
 * sends at once for as many lines as the page shows, and then a burst every 50 ms.
 */
export class Batcher<Item> {
  private items: Item[] = [];
  /** A line may be printed in two parts: its text and its end. */
  private reserve = 2 * LIMITS.outputLines;
  private windowStart = 0;
  private sentInWindow = 0;
  private readonly send: (items: Item[]) => void;

  constructor(send: (items: Item[]) => void) {
    this.send = send;
  }

  get isEmpty(): boolean {
    return this.items.length === 0;
  }

  add(item: Item): void {
    this.items.push(item);
  }

  flushSoon(): void {
    const now = performance.now();
    if (now - this.windowStart > INTERVAL_MS) [this.windowStart, this.sentInWindow] = [now, 0];
    if (this.sentInWindow++ < BURST || this.reserve-- > 0) this.flush();
  }

  flush(): void {
    const { items } = this;
    this.items = [];
    if (items.length > 0) this.send(items);
  }
}
