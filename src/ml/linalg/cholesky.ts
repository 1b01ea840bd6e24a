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

/** Adds `scale` times x xᵀ, where x is the `size` numbers from `offset`. */
export function addOuterProduct(triangle: Float64Array, x: Float64Array, offset: number, size: number, scale: number) {
  for (let row = 0, at = 0; row < size; row++) {
    const factor = scale * x[offset + row];
    for (let column = 0; column <= row; column++) triangle[at++] += factor * x[offset + column];
  }
}
