import { addDots, Grid } from '../linalg/grid.ts';
import type { Block } from './block.ts';

/** So many rows fit the processor's cache, and are worth a product of matrices. */
export const STACK_ROWS = 128;

type Entries = Pick<Block, 'size' | 'values' | 'indices' | 'starts'>;

const NO_STARTS = new Int32Array(0);

/**
 * Some neighbouring rows, as the input of a linear map. Its coefficients have a row for each output, which ends with the
 * intercept. What it gives is laid out row after row.
 */
export class Stack {
  constructor(
    private readonly entries: Entries,
    readonly first: number,
    readonly rows: number,
  ) {}

  static dense(values: Float64Array, rows: number, size: number): Stack {
    return new Stack({ size, values, indices: null, starts: NO_STARTS }, 0, rows);
  }

  /** Writes each row's outputs. */
  apply(coefficients: Grid, outputs: Float64Array): void {
    const { first, rows } = this;
    const { size, values, indices, starts } = this.entries;
    const { numbers, rows: width, down, across } = coefficients;
    for (let k = 0; k < width; k++) outputs[k] = numbers[coefficients.start + k * down + size * across];
    // Every row starts from the intercepts.
    for (let done = width, all = rows * width; done < all; done *= 2)
      outputs.copyWithin(done, 0, Math.min(done, all - done));
    if (!indices) return addDots(new Grid(outputs, rows, width), this.asGrid(), coefficients);
    for (let row = 0; row < rows; row++) {
      for (let k = 0, start = coefficients.start; k < width; k++, start += down) {
        let total = 0;
        for (let at = starts[first + row], end = starts[first + row + 1]; at < end; at++)
          total += values[at] * numbers[start + indices[at] * across];
        outputs[row * width + k] += total;
      }
    }
  }

  /** Adds to the gradient by the coefficients, given the slopes by each row's outputs. */
  addGradient(slopes: Float64Array, gradient: Grid): void {
    const { first, rows } = this;
    const { size, values, indices, starts } = this.entries;
    const { numbers, rows: width, down, across } = gradient;
    for (let k = 0; k < width; k++) {
      let total = 0;
      for (let at = k, end = rows * width; at < end; at += width) total += slopes[at];
      numbers[gradient.start + k * down + size * across] += total;
    }
    if (!indices) return addDots(gradient, new Grid(slopes, rows, width).transposed(), this.asGrid().transposed());
    for (let row = 0; row < rows; row++) {
      for (let k = 0, start = gradient.start; k < width; k++, start += down) {
        const slope = slopes[row * width + k];
        if (slope === 0) continue;
        for (let at = starts[first + row], end = starts[first + row + 1]; at < end; at++)
          numbers[start + indices[at] * across] += slope * values[at];
      }
    }
  }

  private asGrid(): Grid {
    const { values, size } = this.entries;
    return new Grid(values, this.rows, size, this.first * size);
  }
}

export function* stacksOf(block: Block): Iterable<Stack> {
  for (let first = 0; first < block.rows; first += STACK_ROWS)
    yield new Stack(block, first, Math.min(STACK_ROWS, block.rows - first));
}
