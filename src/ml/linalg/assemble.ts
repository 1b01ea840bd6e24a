import { DenseVector, isWorthSparse, SparseVector, type Vector } from './vector.ts';

/** The parts' entries end to end, in whichever form takes less room. */
export function assemble(parts: readonly (number | Vector)[]): Vector {
  let size = 0;
  let nonzeros = 0;
  for (const part of parts) {
    size += typeof part === 'number' ? 1 : part.size;
    nonzeros += typeof part === 'number' ? Number(part !== 0) : part.numNonzeros;
  }
  return isWorthSparse(nonzeros, size) ? joinSparse(parts, size, nonzeros) : joinDense(parts, size);
}

function joinDense(parts: readonly (number | Vector)[], size: number): DenseVector {
  const values: number[] = new Array(size);
  let start = 0;
  for (const part of parts) {
    if (typeof part === 'number') values[start++] = +part;
    else for (const value of part.toDense().values) values[start++] = value + 0;
  }
  return new DenseVector(values);
}

function joinSparse(parts: readonly (number | Vector)[], size: number, nonzeros: number): SparseVector {
  const indices: number[] = new Array(nonzeros);
  const values: number[] = new Array(nonzeros);
  let start = 0;
  let to = 0;
  const add = (index: number, value: number): void => {
    if (value === 0) return;
    indices[to] = start + index;
    values[to++] = value;
  };
  for (const part of parts) {
    if (typeof part === 'number') add(0, part);
    else part.foreachActive(add);
    start += typeof part === 'number' ? 1 : part.size;
  }
  return new SparseVector(size, indices, values);
}
