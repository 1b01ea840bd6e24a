// Finding the sets and the sequences of items that occur often.
import { registerNames } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { RDD } from '../../rdd/rdd.ts';
import { DOUBLE, field, isNested, LONG, type DataType } from '../../sql/types/data-type.ts';
import { simpleString } from '../../sql/types/type-text.ts';
import type { Item } from '../patterns/frequent-items.ts';
import { mineItemsets, rulesOf, type Itemset } from '../patterns/itemsets.ts';
import { mineSequences } from '../patterns/sequences.ts';
import { columnName, inputOf, prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { frameOf, schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, between, float, int, text } from '../pipeline/param-spec.ts';
import { registerClasses, type Params } from '../pipeline/params.ts';
import { hint, predictionCol } from '../pipeline/shared-params.ts';
import { asCall, estimator, model, procedure, type Dataset } from '../pipeline/stages.ts';
import { valuesOf } from '../pipeline/training-data.ts';

const isPresent = (value: unknown): boolean => value !== null;
registerNames('ml', { isPresent });

/** The type of a column that must hold arrays, so many deep, of plain values. An RDD has none. */
function typeOfItems(stage: Params, dataset: Dataset, name: string, depth: number): DataType | null {
  if (dataset instanceof RDD) return null;
  const { dataType } = inputOf(stage, schemaOf(dataset), name, 'array');
  let inner: DataType | null = dataType;
  for (let level = 0; level < depth; level++) inner = inner?.kind === 'array' ? inner.elementType : null;
  if (inner && !isNested(inner) && !['binary', 'decimal', 'udt'].includes(inner.kind)) return dataType;
  const wanted = `${'arrays of '.repeat(depth)}strings or numbers`;
  throw new SparkError(
    `${stage.kind} needs ${columnName(name)} to hold ${wanted}, but it is ${simpleString(dataType)}.`,
  );
}

const minSupport = (fallback: number) =>
  float('The least share of the rows that a frequent pattern is in.', fallback, between(0, 1));

const GROWING = {
  itemsCol: text('The column of arrays of distinct items.', 'items'),
  predictionCol,
  minSupport: minSupport(0.3),
  minConfidence: float(
    "The least share of the rows with a rule's antecedent that have its consequent.",
    0.8,
    between(0, 1),
  ),
  numPartitions: int('How many tasks share the mining.', undefined, atLeast(1)),
};

/** Finds the sets of items that often occur together, and the rules that follow from them. */
export class FPGrowth extends estimator(GROWING)<FPGrowthModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<FPGrowthModel> {
    const { itemsCol, minSupport: share, numPartitions } = this.settings;
    const itemsType = typeOfItems(this, dataset, itemsCol, 1);
    const transactions = valuesOf<Item[]>(call, dataset, this, 'array', itemsCol).filter(isPresent);
    return this.bequeath(
      new FPGrowthModel({ ...(await mineItemsets(call, transactions, share, numPartitions)), itemsType }),
    );
  }
}

export class FPGrowthModel extends model(GROWING)<{
  itemsets: Itemset[];
  records: number;
  itemsType: DataType | null;
}> {
  get freqItemsets(): DataFrame {
    return frameOf(this.state.itemsets, [field('items', this.itemsType, false), field('freq', LONG, false)]);
  }

  get associationRules(): DataFrame {
    return frameOf(this.rules(), [
      ...['antecedent', 'consequent'].map((name) => field(name, this.itemsType, false)),
      field('confidence', DOUBLE, false),
      field('lift', DOUBLE),
      field('support', DOUBLE, false),
    ]);
  }

  /** @internal */
  override get facts(): object {
    return { numTrainingRecords: this.state.records };
  }

  /** @internal A row gets the items that it lacks, and that the rules imply from those that it has. */
  override columns(schema: Schema): NewColumn[] {
    const input = inputOf(this, schema, this.getItemsCol(), 'array');
    const compute = prepared(() => {
      const rules = this.rules();
      return (items: Item[] | null): Item[] => {
        const has = new Set(items);
        const fired = rules.filter(([given, [implied]]) => !has.has(implied) && given.every((item) => has.has(item)));
        return [...new Set(fired.map(([, [implied]]) => implied))];
      };
    });
    return [{ name: this.getPredictionCol(), dataType: input.dataType, inputs: [input], compute, takesNull: true }];
  }

  private get itemsType(): DataType {
    if (this.state.itemsType) return this.state.itemsType;
    throw new SparkError('Only an FPGrowth that was fitted to a DataFrame gives DataFrames.');
  }

  private rules() {
    return rulesOf(this.state.itemsets, this.state.records, this.getMinConfidence());
  }
}

/** Finds the sets of items that often follow one another. */
export class PrefixSpan extends procedure({
  sequenceCol: text('The column of sequences, each an array of arrays of items.', 'sequence'),
  minSupport: minSupport(0.1),
  maxPatternLength: int('The most items in a pattern.', 10, atLeast(1)),
  maxLocalProjDBSize: hint(32_000_000),
}) {
  async findFrequentSequentialPatterns(dataset: DataFrame): Promise<DataFrame> {
    const type = typeOfItems(this, dataset, this.getSequenceCol(), 2) as DataType;
    return frameOf(await this.patterns(dataset), [field('sequence', type, false), field('freq', LONG, false)]);
  }

  /** @internal */
  patterns(dataset: Dataset): Promise<[sequence: Item[][], freq: number][]> {
    return asCall(dataset, 'findFrequentSequentialPatterns', (call) => {
      const sequences = valuesOf<Item[][]>(call, dataset, this, 'array', this.getSequenceCol());
      return mineSequences(call, sequences.filter(isPresent), this.settings);
    });
  }
}

registerClasses({ FPGrowth, FPGrowthModel, PrefixSpan });
