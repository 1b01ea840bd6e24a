import { isNumeric } from '../../sql/types/data-type.ts';
import { tally } from '../linalg/arrays.ts';
import { Vectors, type Vector } from '../linalg/vector.ts';
import { vectorMetadata } from '../pipeline/attributes.ts';
import { inputOf, type Input, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, int, texts } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { IN_OUT } from '../pipeline/shared-params.ts';
import { transformer } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { indexOfTerm } from './term-hash.ts';

/** Places each number by the hash of its column's name, and each category by that of `name=value`. */
export class FeatureHasher extends transformer({
  inputCols: texts('The columns to hash.'),
  outputCol: IN_OUT.outputCol,
  numFeatures: int('The size of the vectors.', 2 ** 18, atLeast(1)),
  categoricalCols: texts('Numeric columns that are to count as categories.'),
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const { numFeatures: size, categoricalCols = [] } = this.settings;
    const inputs = this.getInputCols().map((name): Input => {
      const input = inputOf(this, schema, name, 'category');
      return isNumeric(input.dataType) && !categoricalCols.includes(name) ? { ...input, form: 'number' } : input;
    });
    const compute = (...values: (string | number | null)[]): Vector => {
      const entries = new Map<number, number>();
      values.forEach((value, at) => {
        if (typeof value === 'number') tally(entries, indexOfTerm(inputs[at].name, size), value);
        else if (value !== null) tally(entries, indexOfTerm(`${inputs[at].name}=${value}`, size));
      });
      return Vectors.sparse(size, entries);
    };
    const metadata = vectorMetadata(size);
    return [{ name: this.getOutputCol(), dataType: VECTOR, metadata, inputs, compute, takesNull: true }];
  }
}

registerClasses({ FeatureHasher });
