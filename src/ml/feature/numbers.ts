// Stages that work on columns of single numbers.
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { DOUBLE, field } from '../../sql/types/data-type.ts';
import type { Chunk } from '../data/chunk.ts';
import { argmax, lowerBound, tabulate } from '../linalg/arrays.ts';
import { formatDouble } from '../../sql/values/format.ts';
import type { Vector } from '../linalg/vector.ts';
import { scalarMetadata } from '../pipeline/attributes.ts';
import { columnName, columnPairs, oneToOne, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { frameOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, choice, float, floatLists, floats, int, ints, type Rule } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { handleInvalid, MANY_IN_OUT, relativeError } from '../pipeline/shared-params.ts';
import { estimator, model, transformer, type Dataset } from '../pipeline/stages.ts';
import { chunksIn } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { meansOf } from '../stat/means.ts';
import { distributionsOf, quantileOf, type Distribution } from '../stat/quantiles.ts';
import { invalidValue } from './categories.ts';

/** Gives 1 for a value above the threshold and 0 otherwise. */
export class Binarizer extends transformer({
  ...MANY_IN_OUT,
  threshold: float('Values above it become 1.', 0),
  thresholds: floats('A threshold for each of inputCols.'),
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return oneToOne(this, schema, ['number', 'vector'], ({ form }, position) => {
      const threshold = this.settings.thresholds?.[position] ?? this.getThreshold();
      const binarise = (value: number | null): number => Number(value !== null && value > threshold);
      if (form === 'number')
        return { dataType: DOUBLE, metadata: scalarMetadata({ type: 'binary' }), compute: binarise, takesNull: true };
      return {
        dataType: VECTOR,
        compute: (vector: Vector) => (threshold < 0 ? vector.toDense() : vector).mapActive(binarise).compressed(),
      };
    });
  }
}

const SPLITS: Rule<number[]> = {
  wanted: 'three or more increasing numbers',
  test: (splits) => splits.length > 2 && splits.every((split, at) => at === 0 || split > splits[at - 1]),
};

/** Gives the number of the interval that a value is in. Each includes its lower end, and the last its upper end too. */
export class Bucketizer extends transformer({
  ...MANY_IN_OUT,
  splits: floats('The ends of the intervals, which may be infinite.', undefined, SPLITS),
  splitsArray: floatLists('The splits of each of inputCols.', undefined, {
    ...SPLITS,
    test: (all) => all.every(SPLITS.test),
  }),
  handleInvalid,
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return oneToOne(this, schema, 'number', ({ name }, position) => {
      const splits = this.settings.splitsArray?.[position] ?? this.getSplits();
      const last = splits.length - 1;
      const compute = (value: number | null): number | null => {
        if (value === null) return null;
        if (Number.isNaN(value)) return invalidValue(this, 'It holds NaN', name, last);
        if (value < splits[0] || value > splits[last]) {
          throw new SparkError(errors.outOfBuckets(value, columnName(name), splits[0], splits[last]));
        }
        const above = lowerBound(splits, value);
        return splits[above] === value && above < last ? above : above - 1;
      };
      const vals = tabulate(last, (at) => `${formatDouble(splits[at])}, ${formatDouble(splits[at + 1])}`);
      const keeps = this.getHandleInvalid() === 'keep';
      const metadata = scalarMetadata({ ord: true, vals: keeps ? [...vals, 'NaN'] : vals, type: 'nominal' });
      return { dataType: DOUBLE, metadata, compute, takesNull: true, dropsNull: this.getHandleInvalid() === 'skip' };
    });
  }
}

/** What `measure` finds in each of a stage's input columns, all of which must have a value. */
async function measureColumns<Figure>(
  call: LibraryCall,
  dataset: Dataset,
  stage: Params,
  measure: (chunks: RDD<Chunk>, width: number) => Promise<(Figure | undefined)[]>,
): Promise<Figure[]> {
  const names = columnPairs(stage).map(([name]) => name);
  const figures = await measure(chunksIn(call, dataset, stage, names, 'number'), names.length);
  return names.map((name, at) => {
    if (figures[at] !== undefined) return figures[at];
    throw new SparkError(`${stage.kind} found no value in ${columnName(name)}.`);
  });
}

const distributions = (call: LibraryCall, dataset: Dataset, stage: Params, missing: number): Promise<Distribution[]> =>
  measureColumns(call, dataset, stage, async (chunks, width) =>
    (await distributionsOf(call, chunks, width, missing)).map((found) => (found.values.length > 0 ? found : undefined)),
  );

/** Chooses the splits of a Bucketizer so that its buckets hold about as many rows. */
export class QuantileDiscretizer extends estimator({
  ...MANY_IN_OUT,
  numBuckets: int('The most buckets to make.', 2, atLeast(2)),
  numBucketsArray: ints('The number of buckets for each of inputCols.'),
  relativeError,
  handleInvalid,
})<Bucketizer> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<Bucketizer> {
    const all = (await distributions(call, dataset, this, NaN)).map((column, position) => {
      const buckets = this.settings.numBucketsArray?.[position] ?? this.getNumBuckets();
      return [
        ...new Set([-Infinity, ...tabulate(buckets - 1, (at) => quantileOf(column, (at + 1) / buckets)), Infinity]),
      ];
    });
    const bucketizer = this.bequeath(new Bucketizer());
    return this.isSet('inputCols') ? bucketizer.setSplitsArray(all) : bucketizer.setSplits(all[0]);
  }
}

const BY_ORDER = {
  median: (column: Distribution) => quantileOf(column, 0.5),
  mode: ({ values, counts }: Distribution) => values[argmax(counts)],
};

const IMPUTING = {
  ...MANY_IN_OUT,
  strategy: choice('What replaces a missing value.', ['mean', 'median', 'mode']),
  missingValue: float('This value is missing, as NULL always is.', NaN),
  relativeError,
};

/** Fills in missing numbers. */
export class Imputer extends estimator(IMPUTING)<ImputerModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<ImputerModel> {
    const { strategy, missingValue } = this.settings;
    const surrogates =
      strategy === 'mean'
        ? await measureColumns(call, dataset, this, (chunks) => meansOf(call, chunks, missingValue))
        : (await distributions(call, dataset, this, missingValue)).map(BY_ORDER[strategy]);
    return this.bequeath(new ImputerModel({ surrogates }));
  }
}

export class ImputerModel extends model(IMPUTING)<{ surrogates: number[] }> {
  get surrogateDF(): DataFrame {
    return frameOf(
      [this.state.surrogates],
      columnPairs(this).map(([name]) => field(name, DOUBLE, false)),
    );
  }

  /** @internal */
  override get facts(): object {
    return { strategy: this.getStrategy(), missingValue: formatDouble(this.getMissingValue()), ...this.columnCounts };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const missing = this.getMissingValue();
    return oneToOne(this, schema, 'number', ({ dataType }, position) => ({
      dataType: DOUBLE,
      castTo: dataType,
      compute: (value: number | null) =>
        value === null || value === missing || Object.is(value, missing) ? this.state.surrogates[position] : value,
      takesNull: true,
      replaces: true,
    }));
  }
}

registerClasses({ Binarizer, Bucketizer, QuantileDiscretizer, Imputer, ImputerModel });
