import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { assemble } from '../linalg/assemble.ts';
import { SparseVector, type Vector } from '../linalg/vector.ts';
import { vectorMetadata, type Attribute } from '../pipeline/attributes.ts';
import { columnName, findField, hasForm, inputOf, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { flag, text } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { featuresCol, handleInvalid, labelCol } from '../pipeline/shared-params.ts';
import { estimator, model } from '../pipeline/stages.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { invalidValue } from './categories.ts';
import { parseFormula, type Formula } from './formula.ts';
import { entriesOf, productOf, type Product } from './interaction.ts';
import { findSize } from './size-hint.ts';
import { labelOrder, StringIndexer, type StringIndexerModel } from './string-indexer.ts';

const FORMS = ['number', 'string', 'vector'] as const;

const PARAMS = {
  formula: text("The label and the features, in R's notation: y ~ a + b:c."),
  featuresCol,
  labelCol,
  forceIndexLabel: flag('Whether a numeric label is indexed too, as a string is.', false),
  stringIndexerOrderType: labelOrder,
  handleInvalid,
};

interface Encoding extends Formula {
  /** For each column in the terms: its categories, the size of its vectors, or null for a number. */
  shapes: Map<string, string[] | number | null>;
  labelIndexer: StringIndexerModel | null;
}

/** Makes the columns of features and labels from a formula. Strings become one-hot vectors. */
export class RFormula extends estimator(PARAMS)<RFormulaModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: DataFrame): Promise<RFormulaModel> {
    const [schema, { stringIndexerOrderType: stringOrderType, ...settings }] = [schemaOf(dataset), this.settings];
    const usable = schema.filter((field) => FORMS.some((form) => hasForm(field, form))).map(({ name }) => name);
    const formula = parseFormula(this.getFormula(), usable);
    const inputs = [...new Set(formula.terms.flat())].map((name) => inputOf(this, schema, name, ...FORMS));
    const strings = inputs.filter(({ form }) => form === 'string').map(({ name }) => name);
    const indexer = new StringIndexer({ inputCols: strings, outputCols: strings, stringOrderType });
    const levels = strings.length > 0 ? (await indexer.train(call, dataset)).labelsArray : [];
    const shapes: Encoding['shapes'] = new Map();
    for (const [at, name] of [...new Set(formula.terms.flat())].entries()) {
      const size = inputs[at].form === 'vector' ? await findSize(call, dataset, inputs[at]) : null;
      shapes.set(name, levels[strings.indexOf(inputs[at].name)] ?? size);
    }
    const indexesLabel = settings.forceIndexLabel || findField(schema, formula.label)?.dataType.kind === 'string';
    const labelling = { inputCol: formula.label, outputCol: settings.labelCol, handleInvalid: settings.handleInvalid };
    const labelIndexer = indexesLabel ? await new StringIndexer(labelling).train(call, dataset) : null;
    return this.bequeath(new RFormulaModel({ ...formula, shapes, labelIndexer }));
  }

  override toString(): string {
    return `RFormula(${this.settings.formula ?? ''}) (uid=${this.uid})`;
  }
}

type Value = string | number | Vector | null;

function oneHot({ name, vals = [] }: Attribute, dropsLast: boolean): Product {
  const kept = dropsLast ? vals.slice(0, -1) : vals;
  const vectors = kept.map((_, at) => new SparseVector(kept.length, [at], [1]));
  const none = new SparseVector(kept.length, [], []);
  return {
    entries: kept.map((level) => ({ type: 'binary', name: `${name}_${level}` })),
    compute: (values) => vectors[values[0] as number] ?? none,
  };
}

export class RFormulaModel extends model(PARAMS)<Encoding> {
  override toString(): string {
    const { label, terms, hasIntercept } = this.state;
    const listed = terms.map((term) => (term.length > 1 ? `{${term}}` : term));
    return `RFormulaModel(ResolvedRFormula(label=${label}, terms=[${listed}], hasIntercept=${hasIntercept})) (uid=${this.uid})`;
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return [this.features(schema), ...this.label(schema)];
  }

  private features(schema: Schema): NewColumn {
    const [{ shapes, terms, hasIntercept }, rule] = [this.state, this.getHandleInvalid()];
    const names = [...shapes.keys()];
    const columns = [...shapes].map(([name, shape]) => {
      const input = inputOf(
        this,
        schema,
        name,
        Array.isArray(shape) ? 'category' : shape === null ? 'number' : 'vector',
      );
      if (!Array.isArray(shape)) return { input, entries: entriesOf(input, shape ?? undefined) };
      const entry: Attribute = { type: 'nominal', name, vals: rule === 'keep' ? [...shape, '__unknown'] : shape };
      return { input, entries: [entry], index: new Map<Value, number>(shape.map((level, at) => [level, at])) };
    });
    const positions = terms.map((term) => term.map((name) => names.indexOf(name)));
    // Without an intercept, the first categorical term keeps all its categories.
    const whole = hasIntercept ? undefined : positions.find((term) => term.length === 1 && columns[term[0]].index);
    const parts = positions.map((term): Product => {
      if (term.length > 1) return productOf(term.map((at) => columns[at].entries));
      const { entries, index } = columns[term[0]];
      return index ? oneHot(entries[0], term !== whole) : { entries, compute: ([value]) => value as Vector };
    });
    const encode = (value: Value, at: number): number | Vector | null => {
      const { index, input } = columns[at];
      if (index)
        return index.get(value) ?? invalidValue(this, `Unseen label: ${value ?? 'NULL'}`, input.name, index.size);
      const isValid = value !== null && !Number.isNaN(value);
      return isValid ? (value as number | Vector) : invalidValue(this, `It holds ${value ?? 'NULL'}`, input.name, NaN);
    };
    const compute = (...values: Value[]): Vector | null => {
      const encoded = values.map(encode);
      if (encoded.includes(null)) return null;
      return assemble(parts.map((part, n) => part.compute(positions[n].map((at) => encoded[at] as number | Vector))));
    };
    const entries = parts.flatMap((part) => part.entries);
    return {
      name: this.getFeaturesCol(),
      dataType: VECTOR,
      metadata: vectorMetadata(entries.length, entries.entries()),
      inputs: columns.map(({ input }) => input),
      compute,
      takesNull: true,
      dropsNull: rule === 'skip',
    };
  }

  /** Data without the label passes, so that the model serves test data too. */
  private label(schema: Schema): NewColumn[] {
    const [{ label, labelIndexer }, name] = [this.state, this.getLabelCol()];
    if (labelIndexer) return labelIndexer.columns(schema);
    const existing = findField(schema, name);
    if (existing && !hasForm(existing, 'number'))
      throw new SparkError(`RFormula found ${columnName(name)}, which is not numeric. Choose another labelCol.`);
    if (existing || !findField(schema, label)) return [];
    const inputs = [inputOf(this, schema, label, 'number')];
    return [{ name, dataType: DOUBLE, inputs, compute: (value: number | null) => value, takesNull: true }];
  }
}

registerClasses({ RFormula, RFormulaModel });
