import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { formatDouble } from '../../sql/values/format.ts';
import type { Chunk } from '../data/chunk.ts';
import { pass, runPass } from '../data/tasks.ts';
import { addTo } from '../linalg/arrays.ts';
import { columnName, columnPairs, oneToOne, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, choice, float } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { labelCol, MANY_IN_OUT } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { chunksIn } from '../pipeline/training-data.ts';
import { invalidValue } from './categories.ts';

const PARAMS = {
  ...MANY_IN_OUT,
  labelCol,
  targetType: choice('Whether the labels are 0 and 1, or any numbers.', ['binary', 'continuous']),
  smoothing: float("How many rows of the overall mean are mixed into each category's.", 0, atLeast(0)),
  handleInvalid: choice('What to do with a category that was not seen.', ['error', 'keep']),
};

/** For each category, NULL included, the number of its rows and the sum of their labels. */
type Totals = Map<number | null, number[]>;

function addTotals(totals: Totals, category: number | null, count: number, sum: number): void {
  const own = totals.get(category);
  if (!own) return void totals.set(category, [count, sum]);
  own[0] += count;
  own[1] += sum;
}

/** A chunk has the labels, and then the columns of these names. */
const sumLabels = shippable('ml.sumLabels', (names: string[], isBinary: boolean) => (chunks: Iterable<Chunk>) => {
  const totals = names.map((): Totals => new Map());
  for (const chunk of chunks) {
    const [labels, ...columns] = chunk.columns as ArrayLike<number | null>[];
    for (let row = 0; row < labels.length; row++) {
      const label = labels[row];
      if (label === null || Number.isNaN(label)) continue;
      if (isBinary && label !== 0 && label !== 1)
        throw new SparkError(`TargetEncoder found the label ${label}. Use 0 and 1, or set targetType to continuous.`);
      for (let at = 0; at < columns.length; at++) {
        const category = columns[at][row];
        if (category !== null && !(Number.isInteger(category) && category >= 0))
          throw new SparkError(`TargetEncoder needs indices from 0, but ${columnName(names[at])} holds ${category}.`);
        addTotals(totals[at], category, 1, label);
      }
    }
  }
  return [totals];
});

const mergeTotals = pass(
  'sumLabels',
  (columns: Totals[]) => columns,
  (a, b) => {
    b.forEach((totals, at) => totals.forEach(([count, sum], category) => addTotals(a[at], category, count, sum)));
    return a;
  },
);

/** Replaces each category by the mean label of its rows. */
export class TargetEncoder extends estimator(PARAMS)<TargetEncoderModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<TargetEncoderModel> {
    const names = columnPairs(this).map(([name]) => name);
    const chunks = chunksIn(call, dataset, this, [this.getLabelCol(), ...names], 'number');
    const parts = chunks.mapPartitions(sumLabels(names, this.getTargetType() === 'binary'));
    return this.bequeath(new TargetEncoderModel({ totals: (await runPass(call, parts, mergeTotals, null)) ?? [] }));
  }
}

export class TargetEncoderModel extends model(PARAMS)<{ totals: Totals[] }> {
  /** @internal */
  override get facts(): object {
    const { handleInvalid, targetType, smoothing } = this.settings;
    const { length } = columnPairs(this);
    return {
      handleInvalid,
      targetType,
      numInputCols: length,
      numOutputCols: length,
      smoothing: formatDouble(smoothing),
    };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const smoothing = this.getSmoothing();
    return oneToOne(this, schema, 'number', ({ name }, position) => {
      const totals = this.state.totals[position];
      const [rows, labels] = [...totals.values()].reduce((all, own) => addTo(all, own), [0, 0]);
      const compute = (category: number | null): number | null => {
        const [count, total] = totals.get(category) ?? [];
        if (!count) return invalidValue(this, `Unseen value: ${category ?? 'NULL'}`, name, labels / rows);
        const share = count / (count + smoothing);
        return share * (total / count) + (1 - share) * (labels / rows);
      };
      return { dataType: DOUBLE, compute, takesNull: true };
    });
  }
}

registerClasses({ TargetEncoder, TargetEncoderModel });
