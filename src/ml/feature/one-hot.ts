import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { tabulate } from '../linalg/arrays.ts';
import { SparseVector } from '../linalg/vector.ts';
import { attributeOf, categoryCount, vectorMetadata, type Attribute } from '../pipeline/attributes.ts';
import { columnName, columnPairs, inputOf, oneToOne, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { choice, flag } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { MANY_IN_OUT } from '../pipeline/shared-params.ts';
import { estimator, model } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { countValues, invalidValue } from './categories.ts';

const PARAMS = {
  ...MANY_IN_OUT,
  dropLast: flag('Whether the last category is all zeros, so that the entries are independent.', true),
  handleInvalid: choice('What to do with an index that was not seen.', ['error', 'keep']),
};

function categoriesAmong(indices: Iterable<number>, column: string): number {
  let count = 0;
  for (const index of indices) {
    if (Number.isInteger(index) && index >= 0) count = Math.max(count, index + 1);
    else throw new SparkError(errors.badIndex(columnName(column), index));
  }
  return count;
}

/** Turns a category's index into a vector with a single 1. */
export class OneHotEncoder extends estimator(PARAMS)<OneHotEncoderModel> {
  /** @internal It needs no job where a StringIndexer has recorded the categories. */
  async train(call: LibraryCall, dataset: DataFrame): Promise<OneHotEncoderModel> {
    const inputs = columnPairs(this).map(([name]) => inputOf(this, schemaOf(dataset), name, 'number'));
    const recorded = inputs.map((input) => categoryCount(attributeOf(input)));
    const counts = recorded.includes(undefined) ? await countValues<number>(call, dataset, this, 'number') : [];
    const categorySizes = recorded.map((size, at) => size ?? categoriesAmong(counts[at].keys(), inputs[at].name));
    return this.bequeath(new OneHotEncoderModel({ categorySizes }));
  }
}

export class OneHotEncoderModel extends model(PARAMS)<{ categorySizes: number[] }> {
  get categorySizes(): number[] {
    return this.state.categorySizes;
  }

  /** @internal */
  override get facts(): object {
    return { dropLast: this.getDropLast(), handleInvalid: this.getHandleInvalid(), ...this.columnCounts };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return oneToOne(this, schema, 'number', (input, position) => {
      const known = this.categorySizes[position];
      const size = known + Number(this.getHandleInvalid() === 'keep') - Number(this.getDropLast());
      const { vals } = attributeOf(input);
      const slot = (at: number): [number, Attribute] => [
        at,
        { type: 'binary', name: at < known ? (vals?.[at] ?? `${at}`) : 'invalidValues' },
      ];
      const compute = (given: number): SparseVector => {
        const isKnown = given >= 0 && given < known;
        const index = isKnown
          ? Math.trunc(given)
          : (invalidValue(this, `Unseen value: ${given}`, input.name, known) as number);
        return index < size ? new SparseVector(size, [index], [1]) : new SparseVector(size, [], []);
      };
      return { dataType: VECTOR, metadata: vectorMetadata(size, tabulate(size, slot)), compute };
    });
  }
}

registerClasses({ OneHotEncoder, OneHotEncoderModel });
