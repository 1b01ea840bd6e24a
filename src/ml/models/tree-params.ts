// The parameters of tree models, and the options that they and the columns' metadata make for training.
import type { LibraryCall } from '../../rdd/library-call.ts';
import { RDD } from '../../rdd/rdd.ts';
import type { Instances } from '../data/instances.ts';
import { tabulate } from '../linalg/arrays.ts';
import { attributeOf, categoryCount, slotsOf, type Attribute } from '../pipeline/attributes.ts';
import { findField } from '../pipeline/columns.ts';
import { schemaOf } from '../pipeline/frames.ts';
import {
  atLeast,
  between,
  choice,
  flag,
  float,
  forRdds,
  int,
  object,
  SHARE,
  text,
  type Settings,
} from '../pipeline/param-spec.ts';
import type { Params } from '../pipeline/params.ts';
import { hint, maxIter, PREDICTOR, PROBABILISTIC, seed } from '../pipeline/shared-params.ts';
import type { Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { classesOf } from '../train/linear-classifiers.ts';
import { MOST_BINS } from '../train/trees/bins.ts';
import type { TreeOptions } from '../train/trees/forest.ts';
import type { Impurity } from '../train/trees/splits.ts';

const TREE = {
  maxDepth: int('The most tests on the way to a leaf.', 5, between(0, 30)),
  maxBins: int("The most bins that a feature's values are sorted into.", 32, between(2, MOST_BINS)),
  minInstancesPerNode: int('The fewest rows that a split may leave on a side.', 1, atLeast(1)),
  minWeightFractionPerNode: float(
    'The least share of all the weight that a split may leave on a side.',
    0,
    between(0, 0.5),
  ),
  leafCol: text('The column of the leaf that each tree leads a row to, if one is wanted.', ''),
  minInfoGain: float('The least that a split must lower the impurity.', 0, atLeast(0)),
  categoricalFeaturesInfo: forRdds(
    object<Map<number, number>>(
      "The number of categories of each categorical feature, where the column's metadata does not say.",
    ),
  ),
  seed,
  maxMemoryInMB: hint(256),
  checkpointInterval: hint(10),
  cacheNodeIds: flag(hint(0).doc, false),
};

const IMPURITY = 'How mixed labels are measured.';
export const CLASSIFYING = {
  ...PROBABILISTIC,
  ...TREE,
  impurity: choice(IMPURITY, ['gini', 'entropy']),
  statedClasses: forRdds(int('The number of classes.', undefined, atLeast(2))),
};
export const REGRESSING = { ...PREDICTOR, ...TREE, impurity: choice(IMPURITY, ['variance']) };

const subsamplingRate = float('The share of the rows that each tree learns from.', 1, SHARE);
const SUBSET = 'How many features each node tries: auto, all, sqrt, log2, onethird, a number or a share.';

export const FOREST = {
  numTrees: int('The number of trees.', 20, atLeast(1)),
  bootstrap: flag('Whether each tree draws its rows with replacement.', true),
  featureSubsetStrategy: text(SUBSET, 'auto'),
  subsamplingRate,
};

export const BOOSTING = {
  ...REGRESSING,
  maxIter: maxIter(20),
  stepSize: float('How much each tree after the first counts.', 0.1, SHARE),
  featureSubsetStrategy: text(SUBSET, 'all'),
  validationIndicatorCol: text('A column that is true for the rows that decide when to stop, and are not learnt from.'),
  validationTol: float('Trees are kept while each lowers the loss on those rows by this share.', 0.01, atLeast(0)),
  subsamplingRate,
};

type TreeSettings = Settings<typeof TREE> & { impurity: Impurity; statedClasses?: number };

/** Trains on the stage's columns. What is learnt comes back with the numbers of features and classes. */
export function trainTrees<Given extends TreeSettings, Learnt>(
  stage: Params & { settings: Given },
  call: LibraryCall,
  dataset: Dataset,
  train: (data: Instances, options: Given & TreeOptions) => Promise<Learnt>,
): Promise<Learnt & { size: number; classes: number }> {
  const [columns, { settings }] = [columnsOf(stage), stage];
  const fieldOf = (name = '') => (dataset instanceof RDD ? undefined : findField(schemaOf(dataset), name));
  const [features, label] = [fieldOf(columns.features), fieldOf(columns.label)];
  const slots = features ? slotsOf(features) : new Map<number, Attribute>();
  const categories = new Map(settings.categoricalFeaturesInfo);
  for (const [feature, slot] of slots) if (categoryCount(slot)) categories.set(feature, categoryCount(slot) ?? 0);
  return withInstances(call, dataset, columns, async (data) => {
    const recorded = (label && categoryCount(attributeOf(label))) ?? 0;
    const classes = stage.hasParam('probabilityCol')
      ? Math.max(recorded, (await classesOf(data, settings.statedClasses)).length)
      : 0;
    const featureNames = tabulate(slots.size > 0 ? data.size : 0, (feature) => slots.get(feature)?.name ?? null);
    const minWeightPerNode = settings.minWeightFractionPerNode * data.weight;
    return {
      ...(await train(data, { ...settings, classes, categories, featureNames, minWeightPerNode })),
      size: data.size,
      classes,
    };
  });
}
