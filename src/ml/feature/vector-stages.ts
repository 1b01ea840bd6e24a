// Stages that make one vector from another.
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector, SparseVector, Vectors, type Vector } from '../linalg/vector.ts';
import { sizeOf, slotsOf, vectorMetadata } from '../pipeline/attributes.ts';
import { columnName, inputOf, ofSize, oneToOne, type Input, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, float, int, ints, texts, vector } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { IN_OUT } from '../pipeline/shared-params.ts';
import { estimator, model, transformer, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { principalComponents } from '../stat/spectrum.ts';

/** The columns of a stage that takes vectors of `size`, or of any size if that is null. */
export function vectorToVector(
  stage: Params,
  schema: Schema,
  size: number | null,
  f: (vector: Vector) => Vector,
  sizeAfter = (before: number): number => before,
): NewColumn[] {
  return oneToOne(stage, schema, 'vector', (input) => {
    const before = size ?? sizeOf(input);
    const metadata = before === undefined ? undefined : vectorMetadata(sizeAfter(before));
    return { dataType: VECTOR, metadata, compute: size === null ? f : ofSize(size, input.name, f) };
  });
}

/** Scales each vector to length 1. */
export class Normalizer extends transformer({ ...IN_OUT, p: float('Which norm measures length.', 2, atLeast(1)) }) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const p = this.getP();
    return vectorToVector(this, schema, null, (given) => toUnitLength(given, p));
  }
}

export function toUnitLength(given: Vector, p = 2): Vector {
  const length = Vectors.norm(given, p) || 1;
  return given.mapActive((value) => value / length);
}

export class ElementwiseProduct extends transformer({
  ...IN_OUT,
  scalingVec: vector('What each feature is multiplied by.'),
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const scales = Float64Array.from(this.getScalingVec().toArray());
    return vectorToVector(this, schema, scales.length, (given) => given.rescaled(scales));
  }
}

/** Every product of at most `degree` of the first `count` values, starting with the empty one. */
function monomials(values: readonly number[], count: number, degree: number, factor: number, into: number[]): number[] {
  if (count === 0 || degree === 0) into.push(factor);
  else
    for (let power = 0; power <= degree; power++, factor *= values[count - 1])
      monomials(values, count - 1, degree - power, factor, into);
  return into;
}

export class PolynomialExpansion extends transformer({ ...IN_OUT, degree: int('The highest degree.', 2, atLeast(1)) }) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const degree = this.getDegree();
    const compute = (given: Vector): Vector => {
      const expanded = new DenseVector(
        monomials(given.toArray(), given.size, degree, 1, [])
          .slice(1)
          .map((value) => value + 0),
      );
      return given instanceof SparseVector ? expanded.toSparse() : expanded;
    };
    return oneToOne(this, schema, 'vector', () => ({ dataType: VECTOR, compute }));
  }
}

export function sliceColumn(name: string, input: Input, indices: readonly number[]): NewColumn {
  const slots = slotsOf(input);
  const kept = indices.flatMap((index, at) => (slots.has(index) ? [[at, slots.get(index)!] as const] : []));
  const compute = (given: Vector): Vector => {
    const values: number[] = new Array(indices.length);
    for (let at = 0; at < values.length; at++) values[at] = given.apply(indices[at]);
    const slice = new DenseVector(values);
    return given instanceof SparseVector ? slice.toSparse() : slice;
  };
  return { name, inputs: [input], dataType: VECTOR, metadata: vectorMetadata(indices.length, kept), compute };
}

/** Keeps some of the features. */
export class VectorSlicer extends transformer({
  ...IN_OUT,
  indices: ints('The features to keep, by index.', []),
  names: texts("More features to keep, by their names in the column's metadata.", []),
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const input = inputOf(this, schema, this.getInputCol(), 'vector');
    const named = this.getNames().map((wanted) => {
      const [index] = [...slotsOf(input)].find(([, { name }]) => name === wanted) ?? [];
      if (index === undefined)
        throw new SparkError(`There is no feature called ${wanted} in ${columnName(input.name)}.`);
      return index;
    });
    return [sliceColumn(this.getOutputCol(), input, [...this.getIndices(), ...named])];
  }
}

const PROJECTING = { ...IN_OUT, k: int('The number of components.', undefined, atLeast(1)) };

/** Finds the directions in which the data varies most. */
export class PCA extends estimator(PROJECTING)<PCAModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<PCAModel> {
    const k = this.getK();
    return this.bequeath(
      new PCAModel(await withInstances(call, dataset, columnsOf(this), (data) => principalComponents(data, k))),
    );
  }
}

/** As in Spark, it projects vectors without centring them. */
export class PCAModel extends model(PROJECTING)<{ pc: DenseMatrix; explainedVariance: DenseVector }> {
  /** A column for each component. */
  get pc(): DenseMatrix {
    return this.state.pc;
  }

  get explainedVariance(): DenseVector {
    return this.state.explainedVariance;
  }

  /** @internal */
  override get facts(): object {
    return { k: this.pc.numCols };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const { pc } = this;
    return vectorToVector(
      this,
      schema,
      pc.numRows,
      (given) => pc.project(given, 'a vector'),
      () => pc.numCols,
    );
  }
}

registerClasses({
  Normalizer,
  ElementwiseProduct,
  PolynomialExpansion,
  VectorSlicer,
  PCA,
  PCAModel,
});
