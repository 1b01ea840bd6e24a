import { mapToDoubles } from '../linalg/arrays.ts';
import { DenseVector, isWorthSparse, SparseVector, type Vector } from '../linalg/vector.ts';
import { attributeOf, sizeOf, slotsOf, vectorMetadata, type Attribute } from '../pipeline/attributes.ts';
import { inputOf, type Input, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { texts } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { handleInvalid, IN_OUT } from '../pipeline/shared-params.ts';
import { transformer } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { invalidValue } from './categories.ts';

/** Longer vectors are not described entry by entry. */
const MOST_NAMED = 10_000;

/** Describes the entries up to the first vector whose size is not recorded. */
function describe(inputs: readonly Input[]): NewColumn['metadata'] {
  const slots: [number, Attribute][] = [];
  let start = 0;
  for (const input of inputs) {
    const size = input.form === 'number' ? 1 : sizeOf(input);
    if (size === undefined) return vectorMetadata(undefined, slots);
    if (input.form === 'number') slots.push([start, { ...attributeOf(input), name: input.name }]);
    const own = slotsOf(input);
    for (let at = 0; input.form === 'vector' && at < size && size <= MOST_NAMED; at++) {
      slots.push([start + at, { type: 'numeric', ...own.get(at), name: `${input.name}_${own.get(at)?.name ?? at}` }]);
    }
    start += size;
  }
  return vectorMetadata(start, slots);
}

function assemble(parts: readonly (number | Vector)[]): Vector {
  if (parts.every((part) => typeof part === 'number')) {
    return new DenseVector(mapToDoubles(parts, Number)).compressed();
  }
  const [indices, values]: number[][] = [[], []];
  let size = 0;
  const add = (index: number, value: number): unknown =>
    value !== 0 && indices.push(size + index) && values.push(value);
  for (const part of parts) {
    if (typeof part === 'number') add(0, part);
    else part.foreachActive(add);
    size += typeof part === 'number' ? 1 : part.size;
  }
  const sparse = new SparseVector(size, indices, values);
  return isWorthSparse(values.length, size) ? sparse : sparse.toDense();
}

/** Joins numbers and vectors into the one vector that a model learns from. */
export class VectorAssembler extends transformer({
  inputCols: texts('The columns to join, in order.'),
  outputCol: IN_OUT.outputCol,
  handleInvalid,
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const inputs = this.getInputCols().map((name) => inputOf(this, schema, name, 'number', 'vector'));
    const unknowns = (input: Input) =>
      input.form === 'number' ? NaN : new DenseVector(new Array(sizeOf(input) ?? 0).fill(NaN));
    const compute = (...parts: (number | Vector | null)[]): Vector | null => {
      for (let at = 0; at < parts.length; at++) {
        if (parts[at] !== null && !Number.isNaN(parts[at])) continue;
        parts[at] = invalidValue(this, `It holds ${parts[at] ?? 'NULL'}`, inputs[at].name, unknowns(inputs[at]));
        if (parts[at] === null) return null;
      }
      return assemble(parts as (number | Vector)[]);
    };
    const dropsNull = this.getHandleInvalid() === 'skip';
    return [
      {
        name: this.getOutputCol(),
        dataType: VECTOR,
        metadata: describe(inputs),
        inputs,
        compute,
        takesNull: true,
        dropsNull,
      },
    ];
  }
}

registerClasses({ VectorAssembler });
