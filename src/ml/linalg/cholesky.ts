// Symmetric matrices are kept as their lower triangles, row by row. ALS solves one for every user and item in every
// round, so these work in place and allocate nothing.
export const triangleSize = (size: number): number => (size * (size + 1)) / 2;

export const triangleAt = (row: number, column: number): number =>
  row >= column ? triangleSize(row) + column : triangleSize(column) + row;

/** A pivot this small, beside its diagonal entry, is rounding error. */
const SINGULAR = 1e-12;

/** Replaces A by L, where A = L Lᵀ. False if A is not positive definite. */
export function factorise(triangle: Float64Array, size: number): boolean {
  for (let row = 0, rowStart = 0; row < size; rowStart += ++row) {
    for (let column = 0, columnStart = 0; column <= row; columnStart += ++column) {
      const entry = triangle[rowStart + column];
      let rest = entry;
      for (let k = 0; k < column; k++) rest -= triangle[rowStart + k] * triangle[columnStart + k];
      if (column < row) triangle[rowStart + column] = rest / triangle[columnStart + column];
      else if (rest > SINGULAR * entry) triangle[rowStart + column] = Math.sqrt(rest);
      else return false;
    }
  }
  return true;
}

/** Replaces b by x, where L Lᵀ x = b. */
export function substitute(factor: Float64Array, b: Float64Array): Float64Array {
  for (let row = 0, start = 0; row < b.length; start += ++row) {
    let rest = b[row];
    for (let k = 0; k < row; k++) rest -= factor[start + k] * b[k];
    b[row] = rest / factor[start + row];
  }
  for (let row = b.length - 1; row >= 0; row--) {
    const start = triangleSize(row);
    const x = (b[row] /= factor[start + row]);
    for (let k = 0; k < row; k++) b[k] -= factor[start + k] * x;
  }
  return b;
}

export function multiplySymmetric(triangle: Float64Array, x: Float64Array): Float64Array {
  const product = new Float64Array(x.length);
  for (let row = 0, at = 0; row < x.length; row++) {
    for (let column = 0; column < row; column++, at++) {
      product[row] += triangle[at] * x[column];
      product[column] += triangle[at] * x[row];
    }
    product[row] += triangle[at++] * x[row];
  }
  return product;
}

/** Adds multiples of x xᵀ to a triangle. It does four at a time, which reads and writes the triangle a quarter as often. */
export class OuterProducts {
  readonly triangle: Float64Array;
  private readonly numbers: Float64Array;
  private readonly size: number;
  private readonly offsets = new Int32Array(4);
  private readonly scales = new Float64Array(4);
  private waiting = 0;

  /** Each x is a run of `size` of the numbers, which must not change until three more have been added. */
  constructor(numbers: Float64Array, size: number) {
    this.triangle = new Float64Array(triangleSize(size));
    this.numbers = numbers;
    this.size = size;
  }

  add(offset: number, scale: number): void {
    this.offsets[this.waiting] = offset;
    this.scales[this.waiting] = scale;
    if (++this.waiting === 4) this.finish();
  }

  /** Adds those that are waiting. */
  finish(): Float64Array {
    const { triangle, numbers: x, size, offsets, scales } = this;
    for (let slot = this.waiting; slot < 4; slot++) scales[slot] = 0;
    this.waiting = 0;
    const p = offsets[0];
    const q = offsets[1];
    const r = offsets[2];
    const s = offsets[3];
    // Two rows at a time, which share what they read of x. With an odd size, the first row is done alone.
    if (size % 2 === 1) {
      triangle[0] +=
        scales[0] * x[p] * x[p] + scales[1] * x[q] * x[q] + scales[2] * x[r] * x[r] + scales[3] * x[s] * x[s];
    }
    for (let row = size % 2; row < size; row += 2) {
      const ofP = scales[0] * x[p + row];
      const ofQ = scales[1] * x[q + row];
      const ofR = scales[2] * x[r + row];
      const ofS = scales[3] * x[s + row];
      const nextP = scales[0] * x[p + row + 1];
      const nextQ = scales[1] * x[q + row + 1];
      const nextR = scales[2] * x[r + row + 1];
      const nextS = scales[3] * x[s + row + 1];
      const own = (row * (row + 1)) >> 1;
      const next = own + row + 1;
      for (let j = 0; j <= row + 1; j++) {
        const a = x[p + j];
        const b = x[q + j];
        const c = x[r + j];
        const d = x[s + j];
        if (j <= row) triangle[own + j] += ofP * a + ofQ * b + ofR * c + ofS * d;
        triangle[next + j] += nextP * a + nextQ * b + nextR * c + nextS * d;
      }
    }
    return triangle;
  }
}
