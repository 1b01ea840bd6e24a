/** Values side by side. Numbers sit in typed arrays, which the garbage collector need not visit. */
export type RecordColumn = Int32Array | Float64Array | unknown[];

const NO_INTEGERS = new Int32Array(0);

/** Integers read from an Int32Array stay integers to the JIT compiler, which makes `%` many times quicker. */
const isInteger = (value: unknown): value is number => typeof value === 'number' && Object.is(value | 0, value);

/** Grows a column, in the narrowest of the three kinds that holds its values. */
export class ColumnBuilder {
  length = 0;
  // Only one of these is set.
  private integers: Int32Array | null = NO_INTEGERS;
  private doubles: Float64Array | null = null;
  private boxed: unknown[] | null = null;

  /** Room for `expected` numbers is made at the first. */
  constructor(private readonly expected = 8) {}

  push(value: unknown): void {
    const { integers, doubles, boxed, length } = this;
    if (boxed !== null) boxed[length] = value;
    else if (integers !== null && length < integers.length && isInteger(value)) integers[length] = value;
    else if (doubles !== null && length < doubles.length && typeof value === 'number') doubles[length] = value;
    else this.widenFor(length, value);
    this.length = length + 1;
  }

  get(row: number): unknown {
    if (this.integers !== null) return this.integers[row];
    return this.doubles === null ? (this.boxed as unknown[])[row] : this.doubles[row];
  }

  set(row: number, value: unknown): void {
    if (this.boxed !== null) this.boxed[row] = value;
    else if (this.integers !== null && isInteger(value)) this.integers[row] = value;
    else if (this.doubles !== null && typeof value === 'number') this.doubles[row] = value;
    else this.widenFor(row, value);
  }

  finish(): RecordColumn {
    if (this.boxed !== null) this.boxed.length = this.length;
    return this.boxed ?? ((this.integers ?? this.doubles) as Float64Array).subarray(0, this.length);
  }

  /** Moves to a longer array, or one of a wider kind, and sets the value there. */
  private widenFor(row: number, value: unknown): void {
    const old = this.finish();
    const { length } = (this.integers ?? this.doubles) as Float64Array;
    const room = row < length ? length : length * (length < 2 ** 20 ? 4 : 2) || this.expected;
    const keepsIntegers = this.integers !== null && isInteger(value);
    this.integers = this.doubles = null;
    if (typeof value !== 'number') this.boxed = length === 0 ? new Array(room) : toArray(old);
    else if (keepsIntegers) (this.integers = new Int32Array(room)).set(old as Int32Array);
    else (this.doubles = new Float64Array(room)).set(old as Float64Array);
    ((this.boxed ?? this.integers ?? this.doubles) as unknown[])[row] = value;
  }
}

/** The same values, typed if they are all numbers. */
export function toColumn(values: unknown[]): RecordColumn {
  let areIntegers = true;
  for (let row = 0; row < values.length; row++) {
    if (typeof values[row] !== 'number') return values;
    areIntegers &&= isInteger(values[row]);
  }
  return new (areIntegers ? Int32Array : Float64Array)(values as number[]);
}

/** The same words, in a longer array if they are fewer than `size`. */
export function withRoom(words: Int32Array, size: number): Int32Array {
  if (size <= words.length) return words;
  const larger = new Int32Array(2 * size);
  larger.set(words);
  return larger;
}

// Below, each kind of column has a loop of its own, because a loop that has seen one kind only is compiled for it.

export function toArray(column: RecordColumn): unknown[] {
  if (Array.isArray(column)) return column;
  if (column instanceof Int32Array) {
    const integers: number[] = [];
    for (let row = 0; row < column.length; row++) integers.push(column[row]);
    return integers;
  }
  const doubles: number[] = [];
  for (let row = 0; row < column.length; row++) doubles.push(column[row]);
  return doubles;
}

/** The values at these rows, in that order. */
export function pick(column: RecordColumn, rows: Int32Array): RecordColumn {
  const { length } = rows;
  if (column instanceof Int32Array) {
    const integers = new Int32Array(length);
    for (let at = 0; at < length; at++) integers[at] = column[rows[at]];
    return integers;
  }
  if (column instanceof Float64Array) {
    const doubles = new Float64Array(length);
    for (let at = 0; at < length; at++) doubles[at] = column[rows[at]];
    return doubles;
  }
  const values: unknown[] = new Array(length);
  for (let at = 0; at < length; at++) values[at] = column[rows[at]];
  return values;
}

export function concatenate(columns: readonly RecordColumn[]): RecordColumn {
  if (columns.length === 1) return columns[0];
  if (columns.some(Array.isArray)) return joinArrays(columns.map(toArray));
  const length = columns.reduce((sum, column) => sum + column.length, 0);
  const joined = new (columns.every((column) => column instanceof Int32Array) ? Int32Array : Float64Array)(length);
  let start = 0;
  for (const column of columns) {
    joined.set(column as Float64Array, start);
    start += column.length;
  }
  return joined;
}

/** As `arrays.flat()`, which is many times slower. */
export function joinArrays<T>(arrays: readonly (readonly T[])[]): T[] {
  const joined: T[] = new Array(arrays.reduce((sum, array) => sum + array.length, 0));
  let at = 0;
  for (const array of arrays) for (let index = 0; index < array.length; index++) joined[at++] = array[index];
  return joined;
}
