// Products of features, with each category counted as a feature of its own.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { tabulate } from '../linalg/arrays.ts';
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

const everyPair = <Item>(as: readonly Item[], bs: readonly Item[], join: (a: Item, b: Item) => Item): Item[] =>
  as.flatMap((a) => bs.map((b) => join(a, b)));

const outerProduct = (a: SparseVector, b: SparseVector): SparseVector =>
  new SparseVector(
    a.size * b.size,
    everyPair(a.indices, b.indices, (i, j) => i * b.size + j),
    everyPair(a.values, b.values, (x, y) => x * y),
  );

export interface Product {
  entries: Attribute[];
  compute(values: readonly (number | Vector)[]): Vector;
}

/** Every product of one feature from each factor. */
export function productOf(factors: readonly Attribute[][]): Product {
  const names = factors.map((entries) => entries.flatMap(namesOf));
  const spreaders = factors.map(spreadCategories);
  return {
    entries: names
      .reduce((as, bs) => everyPair(as, bs, (a, b) => `${a}:${b}`))
      .map((name) => ({ type: 'numeric', name })),
    compute: (values) =>
      values
        .map((value, at) => spreaders[at](value))
        .reduce(outerProduct)
        .compressed(),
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
    return [{ name: this.getOutputCol(), dataType: VECTOR, metadata, inputs, compute: (...values) => compute(values) }];
  }
}

registerClasses({ Interaction });
