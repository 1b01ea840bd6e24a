// Stages that learn which features to keep.
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { Instances } from '../data/instances.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { ascending, largest } from '../linalg/arrays.ts';
import { inputOf, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, between, choice, float, int, oneOf, text, type Specs } from '../pipeline/param-spec.ts';
import { registerClasses, withParams, type Accessors } from '../pipeline/params.ts';
import { featuresCol, IN_OUT, labelCol } from '../pipeline/shared-params.ts';
import { estimator, Model, type Dataset, type Loadable } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { testFeatures } from '../stat/chi-squared.ts';
import { correlationTests, varianceTests } from '../stat/f-tests.ts';
import { varianceOf } from '../stat/moments.ts';
import { momentsIn } from '../stat/one-pass.ts';
import { sliceColumn } from './vector-stages.ts';

/** How many features to keep, given their p-values in ascending order. */
const MODES = {
  numTopFeatures: (_, count) => count,
  percentile: ({ length }, share) => Math.floor(length * share),
  fpr: (pValues, limit) => pValues.filter((p) => p < limit).length,
  fdr: (pValues, limit) => pValues.findLastIndex((p, at) => p <= (limit * (at + 1)) / pValues.length) + 1,
  fwe: (pValues, limit) => pValues.filter((p) => p < limit / pValues.length).length,
} satisfies Record<string, (pValues: number[], threshold: number) => number>;

type Mode = keyof typeof MODES;
const mode = choice('How the number of features to keep is decided.', Object.keys(MODES) as Mode[]);

function select(given: number[], how: Mode, threshold: number): { selected: number[] } {
  const pValues = given.map((p) => (Number.isNaN(p) ? Infinity : p));
  const count = MODES[how](pValues.toSorted(ascending), threshold);
  return {
    selected: largest(
      pValues.map((p) => -Math.min(p, 2)),
      Math.floor(count),
    ).sort(ascending),
  };
}

const chiSquaredTests = async (data: Instances): Promise<number[]> =>
  (await testFeatures(data)).map(({ pValue }) => pValue);

abstract class SelectorModel extends Model<{ selected: number[] }> {
  get selectedFeatures(): number[] {
    return this.state.selected;
  }

  /** @internal */
  override get facts(): object {
    return { numSelectedFeatures: this.selectedFeatures.length };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const input = inputOf(this, schema, this.getOrDefault('featuresCol'), 'vector');
    return [sliceColumn(this.getOrDefault('outputCol'), input, this.selectedFeatures)];
  }
}

const selectorModel = <S extends Specs>(
  specs: S,
): Loadable & (new (state: { selected: number[] }) => SelectorModel & Accessors<S>) => withParams(SelectorModel, specs);

const COLUMNS = { featuresCol, outputCol: IN_OUT.outputCol };

const BY_CHI_SQUARED = {
  ...COLUMNS,
  labelCol,
  selectorType: mode,
  numTopFeatures: int('The number of features to keep.', 50, atLeast(1)),
  percentile: float('The share of features to keep.', 0.1, between(0, 1)),
  fpr: float('Features with a lower p-value are kept.', 0.05, between(0, 1)),
  fdr: float('The share of the kept features that may be false discoveries.', 0.05, between(0, 1)),
  fwe: float('The chance that any kept feature is a false discovery.', 0.05, between(0, 1)),
};

/** Keeps the categorical features that depend most on the label, by a chi-squared test. */
export class ChiSqSelector extends estimator(BY_CHI_SQUARED)<ChiSqSelectorModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<ChiSqSelectorModel> {
    const [how, pValues] = [
      this.getSelectorType(),
      await withInstances(call, dataset, columnsOf(this), chiSquaredTests),
    ];
    return this.bequeath(new ChiSqSelectorModel(select(pValues, how, this.settings[how])));
  }
}

export class ChiSqSelectorModel extends selectorModel(BY_CHI_SQUARED) {}

const KINDS = oneOf(['categorical', 'continuous']);

const BY_TEST = {
  ...COLUMNS,
  labelCol,
  featureType: text('Whether the features are categorical or continuous.', undefined, KINDS),
  labelType: text('Whether the label is categorical or continuous.', undefined, KINDS),
  selectionMode: mode,
  selectionThreshold: float('The number, share or p-value of the mode. By default it is 50, 0.1 or 0.05.'),
};

const TESTS: Record<string, typeof chiSquaredTests | undefined> = {
  'categorical categorical': chiSquaredTests,
  'continuous categorical': varianceTests,
  'continuous continuous': correlationTests,
};

/** Keeps the features that depend most on the label, by the test that suits their types. */
export class UnivariateFeatureSelector extends estimator(BY_TEST)<UnivariateFeatureSelectorModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<UnivariateFeatureSelectorModel> {
    const [test, how] = [TESTS[`${this.getFeatureType()} ${this.getLabelType()}`], this.getSelectionMode()];
    if (!test) throw new SparkError('Unsupported combination: featureType=categorical, labelType=continuous.');
    const threshold = this.settings.selectionThreshold ?? BY_CHI_SQUARED[how].fallback;
    const pValues = await withInstances(call, dataset, columnsOf(this), test);
    return this.bequeath(new UnivariateFeatureSelectorModel(select(pValues, how, threshold)));
  }
}

export class UnivariateFeatureSelectorModel extends selectorModel(BY_TEST) {}

const BY_VARIANCE = {
  ...COLUMNS,
  varianceThreshold: float('Features with a higher sample variance are kept.', 0, atLeast(0)),
};

/** Drops the features that hardly vary. */
export class VarianceThresholdSelector extends estimator(BY_VARIANCE)<VarianceThresholdSelectorModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<VarianceThresholdSelectorModel> {
    const variances = varianceOf(await momentsIn(call, dataset, columnsOf(this))).subarray(0, -1);
    const selected = [...variances.keys()].filter((j) => variances[j] > this.getVarianceThreshold());
    return this.bequeath(new VarianceThresholdSelectorModel({ selected }));
  }
}

export class VarianceThresholdSelectorModel extends selectorModel(BY_VARIANCE) {}

registerClasses({
  ChiSqSelector,
  ChiSqSelectorModel,
  UnivariateFeatureSelector,
  UnivariateFeatureSelectorModel,
  VarianceThresholdSelector,
  VarianceThresholdSelectorModel,
});
