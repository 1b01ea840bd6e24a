import { atSite } from '../../engine/serialization/index.ts';
import { assemble } from '../linalg/assemble.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import { attributeOf, categoryCount, sizeOf, slotsOf, vectorMetadata, type Attribute } from '../pipeline/attributes.ts';
import { inputOf, type Input, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { callOn, schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { texts } from '../pipeline/param-spec.ts';
import { registerClasses, type ParamMap } from '../pipeline/params.ts';
import { handleInvalid, IN_OUT } from '../pipeline/shared-params.ts';
import { transformer } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { invalidValue } from './categories.ts';
import { entriesOf } from './interaction.ts';
import { findSize } from './size-hint.ts';

/** Longer vectors are not described entry by entry. */
const MOST_NAMED = 10_000;

/** Describes the entries up to the first vector whose size is not known. */
function describe(inputs: readonly Input[], sizes: ReadonlyMap<string, number>): NewColumn['metadata'] {
  const slots: [number, Attribute][] = [];
  let start = 0;
  for (const input of inputs) {
    const size = input.form === 'number' ? 1 : (sizeOf(input) ?? sizes.get(input.name));
    if (size === undefined) return vectorMetadata(undefined, slots);
    if (size <= MOST_NAMED) entriesOf(input, size).forEach((entry, at) => slots.push([start + at, entry]));
    start += size;
  }
  return vectorMetadata(start, slots);
}

const hasCategories = (input: Input): boolean => [attributeOf(input), ...slotsOf(input).values()].some(categoryCount);

/** Joins numbers and vectors into the one vector that a model learns from. */
export class VectorAssembler extends transformer({
  inputCols: texts('The columns to join, in order.'),
  outputCol: IN_OUT.outputCol,
  handleInvalid,
}) {
  /** @internal The sizes that a job has found, of vector columns whose metadata lacks them. */
  sizes = new Map<string, number>();

  /** @internal A category can be recorded only if the sizes of the vectors before it are known. */
  override async transformWithin(dataset: DataFrame, extra?: ParamMap): Promise<DataFrame> {
    const [stage, call] = [this.copy(extra), callOn(dataset, 'VectorAssembler.transform')];
    const inputs = stage.inputs(schemaOf(dataset));
    stage.sizes = new Map();
    for (const input of inputs.slice(0, inputs.findLastIndex(hasCategories) + 1))
      if (input.form === 'vector') stage.sizes.set(input.name, await findSize(call, dataset, input));
    return atSite(call.site, () => stage.transform(dataset));
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const inputs = this.inputs(schema);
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
        metadata: describe(inputs, this.sizes),
        inputs,
        compute,
        takesNull: true,
        dropsNull,
      },
    ];
  }

  private inputs(schema: Schema): Input[] {
    return this.getInputCols().map((name) => inputOf(this, schema, name, 'number', 'vector'));
  }
}

registerClasses({ VectorAssembler });
