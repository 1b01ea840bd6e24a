const BURST = 100;
const INTERVAL_MS = 50;

/**
 * Gathers items to post together. It needs no timer, because the sender may be in a busy loop: `flushSoon`
 * sends at once, until that happens so often that it sends only every 50 ms.
 */
export class Batcher<Item> {
  private items: Item[] = [];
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
    if (this.sentInWindow++ < BURST) this.flush();
  }

  flush(): void {
    const { items } = this;
    this.items = [];
    if (items.length > 0) this.send(items);
  }
}
