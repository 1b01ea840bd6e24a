import { PairNumbers } from './pair-numbers.ts';

/** The window may be this many times as wide as the rows that have been added or looked up, but no wider than `WIDEST`. */
const SPARSEST = 16;
const WIDEST = 2 ** 24;

/** Numbers 32-bit integers. Those that lie close together index an array, and the rest are hashed. */
export class IntegerNumbers {
  /** For each integer from `first` on, its number plus one, or 0. */
  private window = new Int32Array(0);
  private first = 0;
  private hashed = new PairNumbers();
  private least = Infinity;
  private most = -Infinity;
  private rows = 0;

  /** Readies it for integers that are about to come. */
  expect(values: Int32Array, adds: boolean): void {
    let least = 2 ** 31 - 1;
    let most = ~least;
    for (let row = 0; adds && row < values.length; row++) {
      const value = values[row];
      if (value < least) least = value;
      if (value > most) most = value;
    }
    this.rows += values.length;
    [this.least, this.most] = [Math.min(this.least, least), Math.max(this.most, most)];
    const isCovered = this.least >= this.first && this.most < this.first + this.window.length;
    const width = this.most - this.least + 1;
    if (!isCovered && width > 0 && width <= Math.min(WIDEST, SPARSEST * this.rows)) this.widen(width);
  }

  /** Gives a new integer the number `fresh`, unless that is -1. */
  numberOf(value: number, fresh: number): number {
    const { window } = this;
    const at = value - this.first;
    if (at < 0 || at >= window.length) return this.hashed.numberOf(value, 0, fresh);
    return window[at] !== 0 || fresh < 0 ? window[at] - 1 : (window[at] = fresh + 1) - 1;
  }

  /** The numbers of all, with -1 for those that it does not know. */
  lookUp(values: Int32Array, numbers: Int32Array): void {
    const { window, first, hashed } = this;
    const isHashed = hashed.size > 0;
    for (let row = 0; row < values.length; row++) {
      const at = values[row] - first;
      numbers[row] =
        at >= 0 && at < window.length ? window[at] - 1 : isHashed ? hashed.numberOf(values[row], 0, -1) : -1;
    }
  }

  /** Numbers new ones from `size` on, and gives the size after that. */
  addAll(values: Int32Array, numbers: Int32Array, size: number): number {
    for (let row = 0; row < values.length; row++)
      if ((numbers[row] = this.numberOf(values[row], size)) === size) size++;
    return size;
  }

  /** It leaves room on the side where the integers grew. */
  private widen(width: number): void {
    const { window: old, first: was, hashed } = this;
    const spare = old.length === 0 ? 0 : width;
    const first = Math.min(old.length === 0 ? Infinity : was, this.least < was ? this.least - spare : this.least);
    const end = Math.max(old.length === 0 ? -Infinity : was + old.length, this.most + 1);
    this.first = Math.max(-(2 ** 31), first) | 0;
    this.window = new Int32Array(end - this.first + (end > was + old.length ? spare : 0));
    if (old.length > 0) this.window.set(old, was - this.first);
    this.hashed = new PairNumbers();
    hashed.forEach((value, _, number) => this.numberOf(value, number));
  }
}
