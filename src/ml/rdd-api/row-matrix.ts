import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { Instances } from '../data/instances.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { toVector, type DenseVector, type Vector } from '../linalg/vector.ts';
import { summarise, type ColumnSummary } from '../stat/column-summary.ts';
import { moments } from '../stat/moments.ts';
import { covariance, gramian } from '../stat/products.ts';
import { principalComponents, singularValues } from '../stat/spectrum.ts';
import { overRows, type Rows } from './statistics.ts';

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
  readonly #stated: { rows: number; size: number };

  /** A size that is given is taken on trust, and checked by any job that sees all the rows. */
  constructor(rows: Rows, numRows = 0, numCols = 0) {
    this.rows = rows as RDD<Vector>;
    this.#stated = { rows: Math.max(0, numRows), size: Math.max(0, numCols) };
  }

  async numRows(): Promise<number> {
    return this.#stated.rows || this.rows.count();
  }

  async numCols(): Promise<number> {
    return this.#stated.size || toVector(await this.rows.first(), 'a row').size;
  }

  computeColumnSummaryStatistics(): Promise<ColumnSummary> {
    return this.#over('colStats', async (data) => summarise(await data.run(moments, null)), true);
  }

  computeGramianMatrix(): Promise<DenseMatrix> {
    return this.#over('computeGramianMatrix', gramian);
  }

  computeCovariance(): Promise<DenseMatrix> {
    return this.#over('computeCovariance', covariance);
  }

  /** A column for each component. */
  async computePrincipalComponents(k: number): Promise<DenseMatrix> {
    return (await this.#over('computePrincipalComponents', (data) => principalComponents(data, k))).pc;
  }

  /** At most `k` singular values, without those below `rCond` times the largest. */
  computeSVD(k: number, computeU = false, rCond = 1e-9): Promise<SingularValueDecomposition> {
    return this.#over('computeSVD', async (data) => {
      const { s, V } = await singularValues(data, k, rCond);
      const scaled = DenseMatrix.of(V.numRows, V.numCols, (row, column) => V.apply(row, column) / s.values[column]);
      return { U: computeU ? this.#times(data.call, scaled) : null, s, V };
    });
  }

  multiply(matrix: DenseMatrix): RowMatrix {
    return this.#times(LibraryCall.on(this.rows, 'multiply'), matrix);
  }

  #over<Result>(operation: string, work: (data: Instances) => Promise<Result>, allowsNaN = false): Promise<Result> {
    const checked = (data: Instances): Promise<Result> => {
      const [rows, size] = [this.#stated.rows || data.rows, this.#stated.size || data.size];
      if (rows === data.rows && size === data.size) return work(data);
      throw new SparkError(`The RowMatrix was said to be ${rows} by ${size}, but is ${data.rows} by ${data.size}.`);
    };
    return overRows(this.rows, operation, checked, { allowsNaN });
  }

  #times(call: LibraryCall, matrix: DenseMatrix): RowMatrix {
    return new RowMatrix(call.result(this.rows).map(timesMatrix(matrix)), this.#stated.rows, matrix.numCols);
  }
}
