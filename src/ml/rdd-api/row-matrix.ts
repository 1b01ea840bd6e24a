import { shippable } from '../../engine/serialization/index.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { toVector, type DenseVector, type Vector } from '../linalg/vector.ts';
import type { ColumnSummary } from '../stat/column-summary.ts';
import { covariance, gramian } from '../stat/products.ts';
import { principalComponents, singularValues } from '../stat/spectrum.ts';
import { overRows, Statistics, type Rows } from './statistics.ts';

const timesMatrix = shippable(
  'ml.timesMatrix',
  (matrix: DenseMatrix) => (row: unknown) => matrix.project(toVector(row, 'a row'), 'a row of the RowMatrix'),
);

export interface SingularValueDecomposition {
  /** Null unless it was asked for. */
  U: RowMatrix | null;
  s: DenseVector;
  V: DenseMatrix;
}

/** A tall matrix whose rows are the records of an RDD. */
export class RowMatrix {
  readonly rows: RDD<Vector>;

  constructor(rows: Rows) {
    this.rows = rows as RDD<Vector>;
  }

  numRows(): Promise<number> {
    return this.rows.count();
  }

  async numCols(): Promise<number> {
    return toVector(await this.rows.first(), 'a row').size;
  }

  computeColumnSummaryStatistics(): Promise<ColumnSummary> {
    return Statistics.colStats(this.rows);
  }

  computeGramianMatrix(): Promise<DenseMatrix> {
    return overRows(this.rows, 'computeGramianMatrix', gramian);
  }

  computeCovariance(): Promise<DenseMatrix> {
    return overRows(this.rows, 'computeCovariance', covariance);
  }

  /** A column for each component. */
  async computePrincipalComponents(k: number): Promise<DenseMatrix> {
    return (await overRows(this.rows, 'computePrincipalComponents', (data) => principalComponents(data, k))).pc;
  }

  /** At most `k` singular values, without those below `rCond` times the largest. */
  computeSVD(k: number, computeU = false, rCond = 1e-9): Promise<SingularValueDecomposition> {
    return overRows(this.rows, 'computeSVD', async (data) => {
      const { s, V } = await singularValues(data, k, rCond);
      const scaled = DenseMatrix.of(V.numRows, V.numCols, (row, column) => V.apply(row, column) / s.values[column]);
      return { U: computeU ? this.#times(data.call, scaled) : null, s, V };
    });
  }

  multiply(matrix: DenseMatrix): RowMatrix {
    return this.#times(LibraryCall.on(this.rows, 'multiply'), matrix);
  }

  #times(call: LibraryCall, matrix: DenseMatrix): RowMatrix {
    return new RowMatrix(call.result(this.rows).map(timesMatrix(matrix)));
  }
}
