// Where a column's cells lie in the bytes of some lines, and the vector that they make.
import { viewOf } from '../../../engine/files/bytes.ts';
import { toColumn, withRoom } from '../../../rdd/records/column.ts';
import { narrowed } from '../../columns/builder.ts';
import { copyBytes, Texts } from '../../columns/texts.ts';
import { Vector } from '../../columns/vector.ts';
import { Batch } from '../../operators/batch.ts';
import type { DataType } from '../../types/data-type.ts';
import type { Value } from '../../values/value.ts';

/**
 * Reads whole lines of valid UTF-8 straight into vectors. It knows only the usual forms, and gives nothing if any line
 * has another. The format's parser then reads them all, and alone decides what is malformed.
 */
export type Scanner = (bytes: Uint8Array) => Batch | undefined;

export const [LF, CR, SPACE, QUOTE, MINUS, POINT, ZERO] = [10, 13, 32, 34, 45, 46, 48];

/** Where the next line starts, if one ends here, or else -1. */
export function afterLineEnd(bytes: Uint8Array, at: number): number {
  if (at >= bytes.length || bytes[at] === LF) return at + 1;
  return bytes[at] === CR && bytes[at + 1] === LF ? at + 2 : -1;
}

/** So many characters are surely a value of the type, and exact in a double. */
const SHORT_NUMBER: Partial<Record<DataType['kind'], number>> = { integer: 9, long: 15, double: 15 };

/** Digits with perhaps a sign and a point. Otherwise NaN. */
function numberAt(bytes: Uint8Array, start: number, end: number, mayHavePoint: boolean): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let digits = first < end ? 0 : NaN;
  let divisor = 0;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 < 10) {
      digits = 10 * digits + digit;
      divisor *= 10;
    } else if (bytes[at] === POINT && mayHavePoint && divisor === 0 && at > first) divisor = 1;
    else return NaN;
  }
  const size = divisor === 0 ? digits : digits / divisor;
  return first === start ? size : mayHavePoint ? -size : 0 - size;
}

export class Cells {
  /** For each row its start plus one, so that 0 is NULL, and its end. */
  private bounds: Int32Array = new Int32Array(0);

  /** `read` gives undefined for a cell that does not fit. If `isPlain`, it reads strings and short numbers as they look. */
  constructor(
    private readonly type: DataType,
    private readonly read: (text: string) => Value,
    private readonly isPlain = true,
  ) {}

  /** Makes every row NULL. */
  clear(): void {
    this.bounds.fill(0);
  }

  /** A start of -1 is NULL. */
  set(row: number, start: number, end: number): void {
    if (2 * row >= this.bounds.length) this.bounds = withRoom(this.bounds, 2 * row + 2);
    this.bounds[2 * row] = start + 1;
    this.bounds[2 * row + 1] = end;
  }

  vector(bytes: Uint8Array, length: number): Vector | undefined {
    const bounds = (this.bounds = withRoom(this.bounds, 2 * length));
    const mask = new Uint8Array(length);
    for (let row = 0; row < length; row++) if (bounds[2 * row] === 0) mask[row] = 1;
    const isNull = mask.includes(1) ? mask : null;
    const numbers = this.isPlain ? this.numbers(bytes, length) : undefined;
    if (numbers) return new Vector(this.type.kind === 'double' ? numbers : narrowed(numbers), isNull);
    const texts = this.texts(bytes, length);
    if (this.isPlain && this.type.kind === 'string') return new Vector(texts, isNull);
    const values = texts.strings().map((text, row) => (mask[row] === 0 ? this.read(text) : null));
    return values.includes(undefined) ? undefined : new Vector(toColumn(values));
  }

  private numbers(bytes: Uint8Array, length: number): Float64Array | undefined {
    const [{ bounds }, longest, mayHavePoint] = [this, SHORT_NUMBER[this.type.kind], this.type.kind === 'double'];
    if (!longest) return undefined;
    const numbers = new Float64Array(length);
    for (let row = 0; row < length; row++) {
      const start = bounds[2 * row] - 1;
      const end = bounds[2 * row + 1];
      if (start < 0) continue;
      if (end - start > longest || Number.isNaN((numbers[row] = numberAt(bytes, start, end, mayHavePoint))))
        return undefined;
    }
    return numbers;
  }

  private texts(bytes: Uint8Array, length: number): Texts {
    const [{ bounds }, offsets] = [this, new Int32Array(length + 1)];
    for (let row = 0; row < length; row++)
      offsets[row + 1] = offsets[row] + (bounds[2 * row] === 0 ? 0 : bounds[2 * row + 1] - bounds[2 * row] + 1);
    const own = new Uint8Array(offsets[length]);
    const [from, to] = [viewOf(bytes), viewOf(own)];
    for (let row = 0; row < length; row++)
      if (bounds[2 * row] !== 0) copyBytes(from, bounds[2 * row] - 1, bounds[2 * row + 1], to, offsets[row]);
    return new Texts(own, offsets);
  }
}

/** `scanLine` sets a row's cells from the line that starts at a place, and gives the start of the next line, or -1. */
export function scannerOf(columns: Cells[], scanLine: (bytes: Uint8Array, at: number, row: number) => number): Scanner {
  return (bytes) => {
    for (const cells of columns) cells.clear();
    let length = 0;
    for (let at = 0; at < bytes.length; length++) if ((at = scanLine(bytes, at, length)) < 0) return undefined;
    const vectors = columns.flatMap((cells) => cells.vector(bytes, length) ?? []);
    return vectors.length === columns.length ? new Batch(length, vectors) : undefined;
  };
}
