import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { checkSize, type Vector } from '../linalg/vector.ts';
import { sizeOf, slotsOf, vectorMetadata } from '../pipeline/attributes.ts';
import { columnName, inputOf, type Input, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { rowsOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, choice, int } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { IN_OUT } from '../pipeline/shared-params.ts';
import { transformer } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';

const hasValue = ([value]: unknown[]): boolean => value !== null;
registerNames('ml', { hasValue });

/** The size of a column's vectors. Unless its metadata says, a job reads the first. */
export async function findSize(call: LibraryCall, dataset: DataFrame, input: Input): Promise<number> {
  const recorded = sizeOf(input);
  if (recorded !== undefined) return recorded;
  const [first] = await rowsOf(call, dataset, [input]).filter(hasValue).take(1);
  if (!first) throw new SparkError(errors.noRows(call.operation, columnName(input.name)));
  return (first[0] as Vector).size;
}

/** Records the size of a column's vectors in its metadata. */
export class VectorSizeHint extends transformer({
  inputCol: IN_OUT.inputCol,
  size: int('The size of the vectors.', undefined, atLeast(0)),
  handleInvalid: choice('What to do with NULL or a vector of another size.', ['error', 'skip', 'optimistic']),
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const [input, size, rule] = [
      inputOf(this, schema, this.getInputCol(), 'vector'),
      this.getSize(),
      this.getHandleInvalid(),
    ];
    const what = `a vector in ${columnName(input.name)}`;
    if ((sizeOf(input) ?? size) !== size)
      throw new SparkError(`VectorSizeHint was given the size ${size}, but ${what} has size ${sizeOf(input)}.`);
    const compute = {
      error: (vector: Vector) => checkSize(vector, size, what),
      skip: (vector: Vector | null) => (vector?.size === size ? vector : null),
      optimistic: (vector: Vector | null) => vector,
    }[rule];
    const slots = slotsOf(input);
    const metadata = vectorMetadata(size, slots.size > 0 ? slots : undefined);
    const handling = { takesNull: rule !== 'error', dropsNull: rule === 'skip', replaces: true };
    return [{ name: input.name, dataType: VECTOR, metadata, inputs: [input], compute, ...handling }];
  }
}

registerClasses({ VectorSizeHint });
