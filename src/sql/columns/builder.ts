// From values to the tightest vector that holds them.
import { toArray, toColumn } from '../../rdd/records/column.ts';
import type { DataType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { Texts } from './texts.ts';
import { Tuples } from './tuples.ts';
import { tupleVector, Vector } from './vector.ts';

/** How the values of a type are held as numbers. `long` is an integer, which is a bigint past 2⁵³. */
export type Numeric = 'int' | 'long' | 'double';

const NUMERICS: Partial<Record<DataType['kind'], Numeric>> = {
  byte: 'int',
  short: 'int',
  integer: 'int',
  date: 'int',
  yearMonth: 'int',
  long: 'long',
  decimal: 'long',
  timestamp: 'long',
  timestamp_ntz: 'long',
  dayTime: 'long',
  float: 'double',
  double: 'double',
};

export const numericOf = (type: DataType): Numeric | undefined => NUMERICS[type.kind];

/** The same integers in 32 bits, if they all fit. */
export function narrowed(integers: Float64Array): Int32Array | Float64Array {
  const small = new Int32Array((integers[0] | 0) === integers[0] ? integers.length : 0);
  let row = 0;
  while (row < small.length && (small[row] = integers[row] | 0) === integers[row]) row++;
  return row === integers.length ? small : integers;
}

/** Fills a column of numbers. A loop writes those into `numbers` itself, and gives the rest to `setOther`. */
export class NumberBuilder {
  readonly numbers: Int32Array | Float64Array;
  private isNull: Uint8Array | null = null;
  private others: Value[] | null = null;

  constructor(
    private readonly numeric: Numeric,
    length: number,
  ) {
    this.numbers = new (numeric === 'int' ? Int32Array : Float64Array)(length);
  }

  set(row: number, value: Value): void {
    if (typeof value === 'number') this.numbers[row] = value;
    else this.setOther(row, value);
  }

  setOther(row: number, value: Value): void {
    if (value === null) (this.isNull ??= new Uint8Array(this.numbers.length))[row] = 1;
    else (this.others ??= new Array<Value>(this.numbers.length))[row] = value;
  }

  finish(): Vector {
    const { numbers, isNull, others } = this;
    if (!others) return new Vector(this.numeric === 'long' ? narrowed(numbers as Float64Array) : numbers, isNull);
    for (let row = 0; row < others.length; row++) others[row] ??= isNull?.[row] ? null : numbers[row];
    return new Vector(others);
  }
}

function maskOf(values: Value[]): Uint8Array | null {
  if (!values.includes(null)) return null;
  const isNull = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) if (values[row] === null) isNull[row] = 1;
  return isNull;
}

/** Strings or NULL, in a buffer. */
export function textVector({ values }: Vector): Vector {
  const strings = toArray(values) as string[];
  return new Vector(Texts.of(strings), maskOf(strings));
}

/** Whether all but the NULLs are of this kind. */
export function areAll(values: ArrayLike<Value>, kind: string): boolean {
  for (let row = 0; row < values.length; row++) if (typeof values[row] !== kind && values[row] !== null) return false;
  return true;
}

/** Moves an array of nothing but strings, or of nothing but numbers, out of the garbage collector's sight. */
export function tightened(vector: Vector): Vector {
  const { storage, selection } = vector;
  if (storage instanceof Tuples && !selection)
    return tupleVector(
      storage.fields.map(({ compact }) => tightened(compact)),
      vector.isNull,
    );
  if (!Array.isArray(storage) || selection) return vector;
  if (areAll(storage, 'number')) {
    const isNull = maskOf(storage);
    return new Vector(toColumn(isNull ? storage.map((value) => value ?? 0) : storage), isNull);
  }
  return areAll(storage, 'string') ? textVector(vector) : vector;
}
