// The product of matrices, for loops that take many rows at a time.

/** A matrix that lies in `numbers`, with the entry (i, j) at `start + i * down + j * across`. */
export class Grid {
  constructor(
    readonly numbers: Float64Array,
    readonly rows: number,
    readonly columns: number,
    readonly start = 0,
    readonly down = columns,
    readonly across = 1,
  ) {}

  transposed(): Grid {
    return new Grid(this.numbers, this.columns, this.rows, this.start, this.across, this.down);
  }
}

/** Adds to the entry (i, j) of `target` the dot product of row i of `a` and row j of `b`, as far as both go. */
export function addDots(target: Grid, a: Grid, b: Grid): void {
  const length = Math.min(a.columns, b.columns);
  if (a.rows < b.rows) addTiles(target.transposed(), b, a, length);
  else addTiles(target, a, b, length);
}

/**
 * Takes four rows of `a` with two of `b`, so that eight sums stay in registers and share what is read. Past an edge the
 * last row is read again, and its sums are dropped. `| 0` spares the checks for overflow.
 */
function addTiles(target: Grid, a: Grid, b: Grid, length: number): void {
  const { numbers: x, across: xStep } = a;
  const { numbers: y, across: yStep } = b;
  const { numbers: sums, down, across } = target;
  for (let i = 0; i < a.rows; i += 4) {
    const more = a.rows - 1 - i;
    const second = Math.min(1, more) * a.down;
    const third = Math.min(2, more) * a.down;
    const fourth = Math.min(3, more) * a.down;
    for (let j = 0; j < b.rows; j += 2) {
      const hasPair = j + 1 < b.rows;
      const next = hasPair ? b.down : 0;
      // oxfmt-ignore
      let p0 = 0, p1 = 0, p2 = 0, p3 = 0, q0 = 0, q1 = 0, q2 = 0, q3 = 0;
      let inX = (a.start + i * a.down) | 0;
      let inY = (b.start + j * b.down) | 0;
      for (let left = length; left > 0; left--, inX = (inX + xStep) | 0, inY = (inY + yStep) | 0) {
        const p = y[inY];
        const q = y[(inY + next) | 0];
        let entry = x[inX];
        p0 += entry * p;
        q0 += entry * q;
        entry = x[(inX + second) | 0];
        p1 += entry * p;
        q1 += entry * q;
        entry = x[(inX + third) | 0];
        p2 += entry * p;
        q2 += entry * q;
        entry = x[(inX + fourth) | 0];
        p3 += entry * p;
        q3 += entry * q;
      }
      const at = target.start + i * down + j * across;
      sums[at] += p0;
      if (more > 0) sums[at + down] += p1;
      if (more > 1) sums[at + 2 * down] += p2;
      if (more > 2) sums[at + 3 * down] += p3;
      if (!hasPair) continue;
      sums[at + across] += q0;
      if (more > 0) sums[at + across + down] += q1;
      if (more > 1) sums[at + across + 2 * down] += q2;
      if (more > 2) sums[at + across + 3 * down] += q3;
    }
  }
}
