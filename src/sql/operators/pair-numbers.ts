/** Numbers pairs of 32-bit integers, by open addressing. */
export class PairNumbers {
  /** Three words a slot: the pair, and its number plus one, or 0 where the slot is free. */
  private slots = new Int32Array(3 * 64);
  private mask = 63;
  size = 0;

  /** Gives a new pair the number `fresh`, unless that is -1. */
  numberOf(a: number, b: number, fresh: number): number {
    const { slots, mask } = this;
    const hash = Math.imul(a ^ Math.imul(b, 0x85ebca6b), 0x9e3779b1);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = 3 * slot;
      if (slots[at + 2] !== 0) {
        if (slots[at] === a && slots[at + 1] === b) return slots[at + 2] - 1;
        continue;
      }
      if (fresh < 0) return fresh;
      slots[at] = a;
      slots[at + 1] = b;
      slots[at + 2] = fresh + 1;
      if (2 * ++this.size > mask) this.grow();
      return fresh;
    }
  }

  forEach(visit: (a: number, b: number, number: number) => void, slots = this.slots): void {
    for (let at = 0; at < slots.length; at += 3)
      if (slots[at + 2] !== 0) visit(slots[at], slots[at + 1], slots[at + 2] - 1);
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(4 * old.length);
    this.mask = 4 * this.mask + 3;
    this.size = 0;
    this.forEach((a, b, number) => this.numberOf(a, b, number), old);
  }
}
