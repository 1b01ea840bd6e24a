import { tightened } from '../columns/builder.ts';
import { Selection } from '../columns/selection.ts';
import { inBuffers } from '../columns/text-functions.ts';
import type { Texts } from '../columns/texts.ts';
import type { Storage, Vector } from '../columns/vector.ts';
import type { Value } from '../values/value.ts';
import { IntegerNumbers } from './integer-numbers.ts';
import { PairNumbers } from './pair-numbers.ts';
import { LOOKAHEAD, StringNumbers } from './string-numbers.ts';

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** In what is remembered of a dictionary, an entry that has not been looked up, and one that is about to be. */
const [UNKNOWN, WANTED] = [-2, -3];

/** Numbers the values of one column from 0, in the order they first come. */
export class ValueNumbers {
  size = 0;
  private readonly integers = new IntegerNumbers();
  private readonly doubles = new PairNumbers();
  private strings: StringNumbers | undefined;
  private readonly others = new Map<Value, number>();
  private ofNull = -1;
  /** The number of each entry of the last dictionary, after that of a gap. */
  private remembered: { storage: Storage; adds: boolean; numbers: Int32Array } | undefined;

  constructor(private readonly holdsStrings: boolean) {}

  /** Without `adds`, a value that is not known gives -1. */
  numberAll(vector: Vector, adds: boolean): Int32Array {
    if (vector.selection && !vector.isTyped && vector.storage.length <= 16 * vector.length)
      return this.numberEntries(vector, vector.selection.rows, adds);
    const dense = this.holdsStrings ? vector.dense : tightened(vector.dense);
    const numbers = new Int32Array(vector.length);
    if (this.holdsStrings) {
      const { storage, isNull } = inBuffers(dense);
      for (let from = 0; from < numbers.length; from += LOOKAHEAD)
        this.numberTexts(storage, isNull, from, numbers, adds);
      return numbers;
    }
    const [values, { isNull }] = [dense.storage as ArrayLike<Value>, dense];
    if (values instanceof Int32Array) this.integers.expect(values, adds);
    // Integers have loops of their own, so that those are compiled for them alone.
    if (!(values instanceof Int32Array) || isNull)
      for (let row = 0; row < numbers.length; row++)
        numbers[row] = this.ofValue(isNull?.[row] ? null : values[row], adds);
    else if (adds) this.size = this.integers.addAll(values, numbers, this.size);
    else this.integers.lookUp(values, numbers);
    return numbers;
  }

  /** Each entry is looked up once, when a row first picks it. */
  private numberEntries({ storage, entries }: Vector, rows: Int32Array, adds: boolean): Int32Array {
    if (this.remembered?.storage !== storage || this.remembered.adds !== adds)
      this.remembered = { storage, adds, numbers: new Int32Array(storage.length + 1).fill(UNKNOWN) };
    const [known, numbers] = [this.remembered.numbers, new Int32Array(rows.length)];
    let count = 0;
    for (let row = 0; row < rows.length; row++) {
      if (known[rows[row] + 1] !== UNKNOWN) continue;
      known[rows[row] + 1] = WANTED;
      numbers[count++] = rows[row];
    }
    const found =
      count > 0 && this.numberAll(entries.pick(new Selection(numbers.subarray(0, count), true)).dense, adds);
    if (found) for (let at = 0; at < count; at++) known[numbers[at] + 1] = found[at];
    for (let row = 0; row < rows.length; row++) numbers[row] = known[rows[row] + 1];
    return numbers;
  }

  private numberTexts(texts: Texts, isNull: Uint8Array | null, from: number, numbers: Int32Array, adds: boolean): void {
    const [strings, count] = [(this.strings ??= new StringNumbers()), Math.min(LOOKAHEAD, texts.length - from)];
    strings.stage(texts, from, count);
    for (let index = 0; index < count; index++) {
      const fresh = adds ? this.size : -1;
      const number = isNull?.[from + index] ? this.ofOther(null, fresh) : strings.numberOf(index, fresh);
      if ((numbers[from + index] = number) === this.size) this.size++;
    }
  }

  private ofValue(value: Value, adds: boolean): number {
    const fresh = adds ? this.size : -1;
    let number;
    if (typeof value === 'boolean') number = this.integers.numberOf(Number(value), fresh);
    else if (typeof value !== 'number' || Number.isNaN(value)) number = this.ofOther(value, fresh);
    else if ((value | 0) === value) number = this.integers.numberOf(value | 0, fresh);
    else {
      double[0] = value;
      number = this.doubles.numberOf(halves[1], halves[0], fresh);
    }
    if (number === this.size) this.size++;
    return number;
  }

  private ofOther(value: Value, fresh: number): number {
    if (value === null) return this.ofNull >= 0 ? this.ofNull : (this.ofNull = fresh);
    if (fresh >= 0 && !this.others.has(value)) this.others.set(value, fresh);
    return this.others.get(value) ?? -1;
  }
}
