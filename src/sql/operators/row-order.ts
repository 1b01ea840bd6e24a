// Compares rows where they lie, without making their values.
import { viewOf } from '../../engine/files/bytes.ts';
import { inBuffers } from '../columns/text-functions.ts';
import type { Vector } from '../columns/vector.ts';
import type { Direction, Expr } from '../expressions/expression.ts';
import type { DataType } from '../types/data-type.ts';
import { directedComparator } from '../values/compare.ts';

export interface Ordering {
  keys: Expr[];
  directions: Direction[];
}

/** Compares a row of some key columns with a row of others. */
export type RowComparator = (leftRow: number, rightRow: number) => number;

/** The order of UTF-8 is that of the code points. */
function textComparator(left: Vector, right: Vector, sign: number): RowComparator {
  const [a, b] = [inBuffers(left), inBuffers(right)];
  const [aView, aOffsets, aRows] = [viewOf(a.storage.bytes), a.storage.offsets, a.selection?.rows];
  const [bView, bOffsets, bRows] = [viewOf(b.storage.bytes), b.storage.offsets, b.selection?.rows];
  return (leftRow, rightRow) => {
    const aEntry = aRows ? aRows[leftRow] : leftRow;
    const bEntry = bRows ? bRows[rightRow] : rightRow;
    const aStart = aOffsets[aEntry];
    const bStart = bOffsets[bEntry];
    const longer = aOffsets[aEntry + 1] - aStart - (bOffsets[bEntry + 1] - bStart);
    const shared = aOffsets[aEntry + 1] - aStart - Math.max(0, longer);
    let at = 0;
    while (at + 4 <= shared && aView.getInt32(aStart + at, true) === bView.getInt32(bStart + at, true)) at += 4;
    for (; at < shared; at++) {
      const order = aView.getUint8(aStart + at) - bView.getUint8(bStart + at);
      if (order !== 0) return order < 0 ? -sign : sign;
    }
    return longer === 0 ? 0 : longer < 0 ? -sign : sign;
  };
}

function keyComparator(left: Vector, right: Vector, type: DataType, direction: Direction): RowComparator {
  const sign = direction.ascending ? 1 : -1;
  if (type.kind === 'string' && !left.mayHaveNull && !right.mayHaveNull) return textComparator(left, right, sign);
  const [a, b] = [left.values, right.values];
  if (a instanceof Int32Array && b instanceof Int32Array)
    return (leftRow, rightRow) => (a[leftRow] === b[rightRow] ? 0 : a[leftRow] < b[rightRow] ? -sign : sign);
  const compare = directedComparator(type, direction);
  if (a instanceof Float64Array && b instanceof Float64Array) {
    return (leftRow, rightRow) =>
      a[leftRow] === b[rightRow]
        ? 0
        : a[leftRow] < b[rightRow]
          ? -sign
          : a[leftRow] > b[rightRow]
            ? sign
            : compare(a[leftRow], b[rightRow]);
  }
  return (leftRow, rightRow) => compare(a[leftRow], b[rightRow]);
}

/** A later key is readied only when two rows tie on those before it. */
export function rowComparator({ keys, directions }: Ordering, left: readonly Vector[], right = left): RowComparator {
  const from = (at: number): RowComparator => {
    if (at === keys.length) return () => 0;
    const first = keyComparator(left[at], right[at], keys[at].type, directions[at]);
    let rest: RowComparator | undefined;
    return at === keys.length - 1 ? first : (a, b) => first(a, b) || (rest ??= from(at + 1))(a, b);
  };
  return from(0);
}
