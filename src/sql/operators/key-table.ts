// Numbers the distinct keys of an aggregate or a join, a batch at a time.
import { toArray, withRoom, type RecordColumn } from '../../rdd/records/column.ts';
import { innerTypes, type DataType } from '../types/data-type.ts';
import { isPrimitive, keyMakerOf } from '../values/compare.ts';
import { PairNumbers } from './pair-numbers.ts';
import { LOOKAHEAD, StringNumbers } from './string-numbers.ts';

/** Whole numbers from 0 up to this index an array directly. */
const DIRECT_LIMIT = 2 ** 21;

/** A Map is quickest while its strings stay in the processor's cache, and a table of hashes after that. */
const MOST_MAPPED_STRINGS = 2048;

/** Numbers the values of one column. */
class ValueNumbers {
  size = 0;
  private direct: Int32Array = new Int32Array(256);
  private readonly integers = new PairNumbers();
  private readonly others = new Map<unknown, number>();
  private ofNull = -1;
  private mappedStrings = 0;
  private strings: StringNumbers | undefined;

  numberAll(column: RecordColumn, adds: boolean): Int32Array {
    const numbers = new Int32Array(column.length);
    // Integers have a loop of their own, so that it is compiled for them alone.
    if (column instanceof Int32Array) {
      for (let row = 0; row < column.length; row++) numbers[row] = this.ofInteger(column[row], adds);
    } else {
      for (let from = 0; from < column.length; from += LOOKAHEAD) this.numberSome(column, from, numbers, adds);
    }
    return numbers;
  }

  private numberSome(column: RecordColumn, from: number, numbers: Int32Array, adds: boolean): void {
    const count = Math.min(LOOKAHEAD, column.length - from);
    if (this.mappedStrings > MOST_MAPPED_STRINGS) this.strings ??= this.stringTable();
    const { strings } = this;
    strings?.stage(column as unknown[], from, count);
    for (let index = 0; index < count; index++) {
      const value = column[from + index];
      const fresh = adds ? this.size : -1;
      let number;
      if (typeof value === 'number' && Number.isSafeInteger(value)) number = this.ofInteger(value, adds);
      else number = strings && typeof value === 'string' ? strings.numberOf(index, fresh) : this.ofOther(value, fresh);
      if (number === this.size) this.size++;
      numbers[from + index] = number;
    }
  }

  private ofInteger(value: number, adds: boolean): number {
    if (value < 0 || value >= DIRECT_LIMIT) {
      const number = this.integers.numberOf(value | 0, Math.floor(value / 2 ** 32), adds ? this.size : -1);
      return number === this.size ? this.size++ : number;
    }
    if (value >= this.direct.length) {
      if (!adds) return -1;
      this.direct = withRoom(this.direct, value + 1);
    }
    const known = this.direct[value | 0];
    return (known === 0 && adds ? (this.direct[value | 0] = ++this.size) : known) - 1;
  }

  private ofOther(value: unknown, fresh: number): number {
    if (value === null && this.ofNull >= 0) return this.ofNull;
    let number = this.others.get(value);
    if (number === undefined) {
      if (fresh < 0) return fresh;
      this.others.set(value, (number = fresh));
      if (typeof value === 'string') this.mappedStrings++;
      if (value === null) this.ofNull = number;
    }

    return number;
  }

  private stringTable(): StringNumbers {
    const table = new StringNumbers();
    for (const [text, number] of this.others) {
      if (typeof text !== 'string') continue;
      table.stage([text], 0, 1);
      table.numberOf(0, number);
    }
    return table;
  }
}

/** Numbers the pairs of two columns' numbers. Often the first decides the second, and then it needs no hash. */
class ColumnPairs {
  size = 0;
  /** For each first number, the second that it came with first, and that pair's number plus one. */
  private partners: Int32Array = new Int32Array(0);
  private readonly others = new PairNumbers();

  /** Replaces `firsts`, which are below `limit`, or -1 as any of `seconds` may be. */
  numberAll(firsts: Int32Array, seconds: Int32Array, limit: number, adds: boolean): void {
    const partners = (this.partners = withRoom(this.partners, 2 * limit));
    for (let row = 0; row < firsts.length; row++) {
      const at = 2 * firsts[row];
      if (at < 0) continue;
      let number = partners[at + 1] - 1;
      if (number < 0 && adds) {
        partners[at] = seconds[row];
        partners[at + 1] = (number = this.size) + 1;
      } else if (partners[at] !== seconds[row]) {
        number = this.others.numberOf(firsts[row], seconds[row], adds ? this.size : -1);
      }
      if (number === this.size) this.size++;
      firsts[row] = number;
    }
  }
}

const fieldTypes = (type: DataType): DataType[] => (type.kind === 'struct' ? innerTypes(type) : []);

const leafCount = (type: DataType): number => fieldTypes(type).reduce((sum, each) => sum + leafCount(each), 0) || 1;

/** A struct is taken apart. The fields of one that is NULL hold its depth as a symbol, which no value equals. */
function leafColumns(column: RecordColumn, type: DataType, depth = 0): RecordColumn[] {
  const fields = fieldTypes(type);
  if (fields.length === 0 && isPrimitive(type)) return [column];
  const [values, keyOf, absent] = [toArray(column), keyMakerOf(type), Symbol.for(`NULL at ${depth}`)];
  if (fields.length === 0) return [values.map((value) => (typeof value === 'symbol' ? value : keyOf(value)))];
  return fields.flatMap((inner, at) => {
    const field = values.map((struct) => (Array.isArray(struct) ? struct[at] : (struct ?? absent)));
    return leafColumns(field, inner, depth + 1);
  });
}

/** Keys are numbered from 0 in the order they first appear. NULL is a key like any other. */
export class KeyTable {
  private readonly values: ValueNumbers[];
  /** Each further column pairs its own number with that of the columns before it. */
  private readonly pairs: ColumnPairs[];

  constructor(private readonly types: DataType[]) {
    this.values = types.flatMap((type) => Array.from({ length: leafCount(type) }, () => new ValueNumbers()));
    this.pairs = this.values.slice(1).map(() => new ColumnPairs());
  }

  /** With no key there is one group. */
  get size(): number {
    return (this.pairs.at(-1) ?? this.values[0])?.size ?? 1;
  }

  /** Without `adds`, a key that is not known gives -1. */
  numberRows(keys: RecordColumn[], length: number, adds: boolean): Int32Array {
    const [numbers = new Int32Array(length), ...others] = keys
      .flatMap((column, at) => leafColumns(column, this.types[at]))
      .map((column, at) => this.values[at].numberAll(column, adds));
    others.forEach((next, at) =>
      this.pairs[at].numberAll(numbers, next, (this.pairs[at - 1] ?? this.values[0]).size, adds),
    );
    return numbers;
  }
}

/** The row at which each group from `known` on first appears. */
export function firstRows(groups: Int32Array, known: number, total: number): Int32Array {
  const rows = new Int32Array(total - known);
  for (let row = 0, next = known; next < total; row++) if (groups[row] === next) rows[next++ - known] = row;
  return rows;
}
