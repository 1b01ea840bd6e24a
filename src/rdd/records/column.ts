/** Values side by side. Numbers sit in typed arrays, which the garbage collector need not visit. */
export type Column = Int32Array | Float64Array | unknown[];

/** Grows a column, keeping it typed for as long as it holds only numbers. */
export class ColumnBuilder {
  length = 0;
  private numbers = new Float64Array(8);
  private boxed: unknown[] | null = null;

  push(value: unknown): void {
    if (this.boxed === null && typeof value === 'number') {
      if (this.length === this.numbers.length) this.grow();
      this.numbers[this.length++] = value;
    } else this.length = (this.boxed ?? this.box()).push(value);
  }

  get(row: number): unknown {
    return this.boxed === null ? this.numbers[row] : this.boxed[row];
  }

  set(row: number, value: unknown): void {
    if (this.boxed === null && typeof value === 'number') this.numbers[row] = value;
    else (this.boxed ?? this.box())[row] = value;
  }

  finish(): Column {
    return this.boxed ?? narrowed(this.numbers.subarray(0, this.length));
  }

  private grow(): void {
    const numbers = new Float64Array(this.length * (this.length < 2 ** 20 ? 4 : 2));
    numbers.set(this.numbers);
    this.numbers = numbers;
  }

  private box(): unknown[] {
    return (this.boxed = toArray(this.finish()));
  }
}

/** Integers read from an Int32Array stay integers to the JIT compiler, which makes `%` many times quicker. */
function narrowed(numbers: Float64Array): Int32Array | Float64Array {
  for (let row = 0; row < numbers.length; row++) if (!Object.is(numbers[row] | 0, numbers[row])) return numbers;
  return new Int32Array(numbers);
}

/** The same values, typed if they are all numbers. */
export function toColumn(values: unknown[]): Column {
  for (let row = 0; row < values.length; row++) if (typeof values[row] !== 'number') return values;
  return narrowed(new Float64Array(values as number[]));
}

// Below, each kind of column has a loop of its own, because a loop that has seen one kind only is compiled for it.

export function toArray(column: Column): unknown[] {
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
export function pick(column: Column, rows: Int32Array): Column {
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

export function concatenate(columns: readonly Column[]): Column {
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
