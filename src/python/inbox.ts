/** Waits for the next queued item without the event loop. The sender must add to the doorbell and notify after each. */
export function blockingInbox<Item>(doorbell: Int32Array, takeQueued: () => Item | undefined): () => Item {
  return () => {
    for (;;) {
      const rings = Atomics.load(doorbell, 0);
      const item = takeQueued();
      if (item) return item;
      Atomics.wait(doorbell, 0, rings);
    }
  };
}

export function awaitedInbox<Item>(port: MessagePort): () => Item | Promise<Item> {
  const queue: Item[] = [];
  let wake: ((item: Item) => void) | undefined;
  port.onmessage = ({ data }) => {
    if (wake) wake(data);
    else queue.push(data);
    wake = undefined;
  };
  return () => queue.shift() ?? new Promise((resolve) => (wake = resolve));
}
