import { pick } from '../../rdd/records/column.ts';

/** The numbers at these rows, with `filler` for -1. */
export function pickAround<Numbers extends Int32Array | Float64Array | Uint8Array>(
  numbers: Numbers,
  rows: Int32Array,
  filler: number,
): Numbers {
  const picked = new (numbers.constructor as new (length: number) => Numbers)(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = rows[at] < 0 ? filler : numbers[rows[at]];
  return picked;
}

/** Some rows, in an order. The columns of a batch share one, so a filter or a join copies none of them. */
export class Selection {
  private readonly composed = new Map<Selection, Selection>();

  /** With `hasGaps`, -1 stands for NULL. */
  constructor(
    private source: Int32Array | (() => Int32Array),
    readonly hasGaps = false,
    readonly length = source.length,
  ) {}

  get rows(): Int32Array {
    return typeof this.source === 'function' ? (this.source = this.source()) : this.source;
  }

  /** This, picked from what `inner` has picked. It is worked out only if a column is read. */
  within(inner: Selection): Selection {
    const compose = (): Int32Array =>
      this.hasGaps ? pickAround(inner.rows, this.rows, -1) : (pick(inner.rows, this.rows) as Int32Array);
    if (!this.composed.has(inner))
      this.composed.set(inner, new Selection(compose, this.hasGaps || inner.hasGaps, this.length));
    return this.composed.get(inner) as Selection;
  }
}
