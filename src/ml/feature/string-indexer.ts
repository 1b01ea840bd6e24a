import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { DOUBLE, STRING } from '../../sql/types/data-type.ts';
import { attributeOf, scalarMetadata } from '../pipeline/attributes.ts';
import { columnName, columnPairs, findField, oneToOne, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { choice, texts } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { handleInvalid, IN_OUT, MANY_IN_OUT } from '../pipeline/shared-params.ts';
import { estimator, model, transformer, type Dataset } from '../pipeline/stages.ts';
import { countValues, invalidValue } from './categories.ts';

type Counted = [label: string, count: number];

const byName = ([a]: Counted, [b]: Counted): number => (a < b ? -1 : 1);

const ORDERS = {
  frequencyDesc: (a: Counted, b: Counted) => b[1] - a[1] || byName(a, b),
  frequencyAsc: (a: Counted, b: Counted) => a[1] - b[1] || byName(a, b),
  alphabetDesc: (a: Counted, b: Counted) => byName(b, a),
  alphabetAsc: byName,
};

export const labelOrder = choice('Which label gets index 0.', Object.keys(ORDERS) as (keyof typeof ORDERS)[]);

const PARAMS = {
  ...MANY_IN_OUT,
  handleInvalid,
  stringOrderType: labelOrder,
};

/** Numbers the distinct values of a column from 0. */
export class StringIndexer extends estimator(PARAMS)<StringIndexerModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<StringIndexerModel> {
    const counts = await countValues<string>(call, dataset, this, 'category');
    const labelsArray = counts.map((column) =>
      [...column].sort(ORDERS[this.getStringOrderType()]).map(([label]) => label),
    );
    return this.bequeath(new StringIndexerModel({ labelsArray }));
  }
}

export class StringIndexerModel extends model(PARAMS)<{ labelsArray: string[][] }> {
  get labels(): string[] {
    return this.labelsArray[0];
  }

  get labelsArray(): string[][] {
    return this.state.labelsArray;
  }

  /** @internal */
  override get facts(): object {
    return {
      handleInvalid: this.getHandleInvalid(),
      stringOrderType: this.values.stringOrderType,
      ...this.columnCounts,
    };
  }

  /** @internal As in Spark, data without the input column passes unchanged, so that a label's indexer can stay in a pipeline. */
  override columns(schema: Schema): NewColumn[] {
    const pairs = columnPairs(this);
    if (!pairs.some(([input]) => findField(schema, input))) return [];
    const rule = this.getHandleInvalid();
    return oneToOne(this, schema, 'category', ({ name }, position) => {
      const labels = this.labelsArray[position];
      const index = new Map<string | null, number>(labels.map((label, at) => [label, at]));
      const vals = rule === 'keep' ? [...labels, '__unknown'] : labels;
      const unknown = (label: string | null) =>
        invalidValue(this, label === null ? 'NULL' : `Unseen label: ${label}`, name, labels.length);
      return {
        dataType: DOUBLE,
        metadata: scalarMetadata({ vals, type: 'nominal', name: pairs[position][1] }),
        compute: (label: string | null) => index.get(label) ?? unknown(label),
        takesNull: true,
        dropsNull: rule === 'skip',
      };
    });
  }
}

/** Turns indices back into their labels. */
export class IndexToString extends transformer({
  ...IN_OUT,
  labels: texts("The label of each index. Without them, the column's metadata gives them."),
}) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return oneToOne(this, schema, 'number', (input) => {
      const labels = this.settings.labels ?? attributeOf(input).vals;
      if (!labels) throw new SparkError(errors.needsLabels(columnName(input.name)));
      const compute = (index: number): string => {
        if (Math.trunc(index) in labels) return labels[Math.trunc(index)];
        throw new SparkError(
          `Unseen index: ${columnName(input.name)} holds ${index}, but there are ${labels.length} labels.`,
        );
      };
      return { dataType: STRING, compute };
    });
  }
}

registerClasses({ StringIndexer, StringIndexerModel, IndexToString });
