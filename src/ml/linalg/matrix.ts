import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { tabulate, type Numbers } from './arrays.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { checkSize, DenseVector, type Vector } from './vector.ts';

/** A matrix held in one place, column by column. */
export class DenseMatrix {
  readonly numRows: number;
  readonly numCols: number;
  readonly values: readonly number[];
  /** @internal */
  declare readonly isByRow?: boolean;

  constructor(numRows: number, numCols: number, values: readonly number[]) {
    if (values.length !== numRows * numCols) {
      throw new SparkError(errors.matrixSize(numRows, numCols, values.length));
    }
    this.numRows = numRows;
    this.numCols = numCols;
    this.values = values;
  }

  /** @internal */
  static of(numRows: number, numCols: number, entry: (row: number, column: number) => number): DenseMatrix {
    const values = tabulate(numRows * numCols, (at) => entry(at % numRows, Math.floor(at / numRows)));
    return new DenseMatrix(numRows, numCols, values);
  }

  /** @internal */
  static ofRows(rows: readonly Numbers[]): DenseMatrix {
    return DenseMatrix.of(rows.length, rows[0]?.length ?? 0, (row, column) => rows[row][column]);
  }

  /** @internal The same, marked as one that Spark holds row by row, which Python's `values` shows. */
  byRow(): DenseMatrix {
    return Object.assign(new DenseMatrix(this.numRows, this.numCols, this.values), { isByRow: true });
  }

  /** The entry in a row and column, as Scala's `matrix(row, column)`. */
  apply(row: number, column: number): number {
    return this.values[column * this.numRows + row];
  }

  toRows(): number[][] {
    return tabulate(this.numRows, (row) => tabulate(this.numCols, (column) => this.apply(row, column)));
  }

  transpose(): DenseMatrix {
    return DenseMatrix.of(this.numCols, this.numRows, (row, column) => this.apply(column, row));
  }

  multiply(vector: Vector): DenseVector {
    return this.transpose().project(vector, 'the vector');
  }

  /** @internal The product of a row vector and this. */
  project(vector: Vector, what: string): DenseVector {
    const { numRows, numCols, values } = this;
    checkSize(vector, numRows, what);
    const projected: number[] = new Array(numCols);
    for (let column = 0; column < numCols; column++) projected[column] = vector.dotArray(values, column * numRows);
    return new DenseVector(projected);
  }

  toString(): string {
    const cells = this.toRows().map((row) => row.map((value) => formatDouble(value)));
    const widths = tabulate(this.numCols, (column) =>
      cells.reduce((most, row) => Math.max(most, row[column].length), 0),
    );
    return cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column] + 2)).join('')).join('\n');
  }

  /** @internal */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }
}

export const Matrices = {
  /** `values` run down the first column, and then the next. */
  dense: (numRows: number, numCols: number, values: Iterable<number>) => new DenseMatrix(numRows, numCols, [...values]),
  zeros: (numRows: number, numCols: number) => DenseMatrix.of(numRows, numCols, () => 0),
  eye: (size: number) => DenseMatrix.of(size, size, (row, column) => Number(row === column)),
};

registerNames('ml', { DenseMatrix, Matrices });
