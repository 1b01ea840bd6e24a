// Products of features, with each category counted as a feature of its own.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { tabulate } from '../linalg/arrays.ts';
import { assemble } from '../linalg/assemble.ts';
import { checkSize, DenseVector, SparseVector, type Vector } from '../linalg/vector.ts';
import { attributeOf, categoryCount, sizeOf, slotsOf, vectorMetadata, type Attribute } from '../pipeline/attributes.ts';
import { columnName, inputOf, type Input, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { texts } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { IN_OUT } from '../pipeline/shared-params.ts';
import { transformer } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';

/** The entries of a number or a vector, each with its full name. */
export function entriesOf(input: Input, size = sizeOf(input)): Attribute[] {
  if (input.form === 'number') return [{ ...attributeOf(input), name: input.name }];
  if (size === undefined) throw new SparkError(errors.unknownSize(columnName(input.name)));
  const own = slotsOf(input);
  return tabulate(size, (at) => ({
    type: 'numeric',
    ...own.get(at),
    name: `${input.name}_${own.get(at)?.name ?? at}`,
  }));
}

/** The features that an entry stands for: itself, or one for each of its categories. */
const namesOf = (entry: Attribute): string[] =>
  entry.type === 'nominal' && Number(categoryCount(entry)) > 1
    ? tabulate(Number(categoryCount(entry)), (at) => `${entry.name}_${entry.vals?.[at] ?? at}`)
    : [`${entry.name}`];

function spreadCategories(entries: readonly Attribute[]): (value: number | Vector) => SparseVector {
  const widths = entries.map((entry) => namesOf(entry).length);
  return (value) => {
    const given = typeof value === 'number' ? new DenseVector([value]) : checkSize(value, widths.length, 'a vector');
    const [indices, values]: number[][] = [[], []];
    let size = 0;
    given.toArray().forEach((entry, at) => {
      const isCategory = widths[at] > 1;
      if (isCategory && !(Number.isInteger(entry) && entry >= 0 && entry < widths[at]))
        throw new SparkError(`${entries[at].name} has ${widths[at]} categories, but holds ${entry}.`);
      if (isCategory || entry !== 0) {
        indices.push(size + (isCategory ? entry : 0));
        values.push(isCategory ? 1 : entry);
      }
      size += widths[at];
    });
    return new SparseVector(size, indices, values);
  };
}

/** As in a sparse vector, a zero is absent, and so cancels even NaN. */
const times = (a: number, b: number): number => (a === 0 || b === 0 ? 0 : a * b);

function outerProduct(a: SparseVector, b: SparseVector): SparseVector {
  const indices: number[] = new Array(a.values.length * b.values.length);
  const values: number[] = new Array(indices.length);
  for (let i = 0, to = 0; i < a.values.length; i++) {
    for (let j = 0; j < b.values.length; j++, to++) {
      indices[to] = a.indices[i] * b.size + b.indices[j];
      values[to] = a.values[i] * b.values[j];
    }
  }
  return new SparseVector(a.size * b.size, indices, values);
}

export interface Product {
  entries: Attribute[];
  compute(values: readonly (number | Vector)[]): number | Vector;
}

/** Every product of one feature from each factor. */
export function productOf(factors: readonly Attribute[][]): Product {
  const names = factors.map((entries) => entries.flatMap(namesOf));
  const spreaders = factors.map(spreadCategories);
  const isWide = names.some(({ length }) => length !== 1);
  return {
    entries: names
      .reduce((as, bs) => as.flatMap((a) => bs.map((b) => `${a}:${b}`)))
      .map((name) => ({ type: 'numeric', name })),
    compute: (values) =>
      !isWide && values.every((value) => typeof value === 'number')
        ? values.reduce(times)
        : values.map((value, at) => spreaders[at](value)).reduce(outerProduct),
  };
}

/** Makes a vector of every product of one feature from each column. */
export class Interaction extends transformer({
  inputCols: texts('The columns to multiply.'),
  outputCol: IN_OUT.outputCol,
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const inputs = this.getInputCols().map((name) => inputOf(this, schema, name, 'number', 'vector'));
    if (inputs.length === 0) throw new SparkError('Interaction needs at least one of inputCols.');
    const { entries, compute } = productOf(inputs.map((input) => entriesOf(input)));
    const metadata = vectorMetadata(entries.length, entries.entries());
    return [
      {
        name: this.getOutputCol(),
        dataType: VECTOR,
        metadata,
        inputs,
        compute: (...values) => assemble([compute(values)]),
      },
    ];
  }
}

registerClasses({ Interaction });
