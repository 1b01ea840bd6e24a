// Choosing parameters by how well models do on rows that they were not trained on.
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { countColumns } from '../feature/categories.ts';
import { argmax, ascending, sum, tabulate } from '../linalg/arrays.ts';
import { columnName } from '../pipeline/columns.ts';
import { withSplit, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, between, flag, float, int, object, text, type Settings } from '../pipeline/param-spec.ts';
import { registerClasses, type Param, type ParamMap } from '../pipeline/params.ts';
import { hint, sparkSeed } from '../pipeline/shared-params.ts';
import { estimator, model, type Estimator, type Transformer } from '../pipeline/stages.ts';
import type { Evaluator } from './evaluators.ts';

/** Lists every combination of some parameters' values. */
export class ParamGridBuilder {
  #grid: ParamMap[] = [new Map()];

  addGrid<Value>(param: Param<Value>, values: Iterable<Value>): this {
    const options = [...values];
    this.#grid = this.#grid.flatMap((point) => options.map((value) => new Map([...point, [param, value]])));
    return this;
  }

  build(): ParamMap[] {
    return this.#grid;
  }
}

const TUNING = {
  estimator: object<Estimator>('What to fit.'),
  estimatorParamMaps: object<ParamMap[]>('The combinations of parameters to try.'),
  evaluator: object<Evaluator>('What judges each model.'),
  collectSubModels: flag('Whether to keep every model that is tried, as subModels.', false),
  parallelism: hint(1),
  seed: sparkSeed,
};

interface Tuned {
  bestModel: Transformer;
  /** For each combination, its score on each held-out part. */
  scores: number[][];
  /** For each held-out part, the model of each combination. They are kept only if that was asked for. */
  tried?: Transformer[][] | null;
}

/** Each row draws a number in [0, 1), unless `column` has one. For each range, the rows in it are held out. */
async function tune(
  tuner: Estimator,
  call: LibraryCall,
  dataset: DataFrame,
  ranges: [number, number][],
  column?: string,
): Promise<Tuned> {
  const setting = <Name extends keyof typeof TUNING>(name: Name) =>
    tuner.getOrDefault<NonNullable<Settings<typeof TUNING>[Name]>>(name);
  const [candidate, grid, judge] = [setting('estimator'), setting('estimatorParamMaps'), setting('evaluator')];
  const scores = grid.map((): number[] => []);
  const tried = setting('collectSubModels') ? ranges.map((): Transformer[] => []) : null;
  for (const [part, range] of ranges.entries()) {
    await withSplit(call, dataset, { range, seed: setting('seed'), column }, async (training, heldOut) => {
      for (const [at, point] of grid.entries()) {
        const fitted = await candidate.fitWithin(call, training, point);
        tried?.[part].push(fitted);
        scores[at].push(await judge.measure(call, await fitted.transformWithin(heldOut, point)));
      }
    });
  }
  const best = argmax(scores.map((own) => (judge.isLargerBetter() ? 1 : -1) * sum(own)));
  return { bestModel: await candidate.fitWithin(call, dataset, grid[best]), scores, tried };
}

const mean = (values: number[]): number => sum(values) / values.length;

const FOLDING = {
  ...TUNING,
  numFolds: int('The number of parts, each of which is held out once.', 3, atLeast(2)),
  foldCol: text("The column of each row's fold, from 0, instead of a drawn one.", ''),
};

/** Tries each combination on every fold, and fits the best to all the data. */
export class CrossValidator extends estimator(FOLDING)<CrossValidatorModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: DataFrame): Promise<CrossValidatorModel> {
    const { numFolds: folds, foldCol } = this.settings;
    if (foldCol) await checkFolds(this, call, dataset);
    const unit = foldCol ? 1 : folds;
    const ranges = tabulate(folds, (fold): [number, number] => [fold / unit, (fold + 1) / unit]);
    return this.bequeath(new CrossValidatorModel(await tune(this, call, dataset, ranges, foldCol)));
  }
}

async function checkFolds(tuner: CrossValidator, call: LibraryCall, dataset: DataFrame): Promise<void> {
  const { numFolds, foldCol } = tuner.settings;
  const [counts] = await countColumns<number>(call, dataset, tuner, [foldCol], 'number');
  const found = [...counts.keys()].sort(ascending);
  if (String(found) === String(tabulate(numFolds, (fold) => fold))) return;
  throw new SparkError(
    `${columnName(foldCol)} must hold each fold number in [0, ${numFolds}), but holds ${found.slice(0, 20)}.`,
  );
}

export class CrossValidatorModel extends model(FOLDING)<Tuned> {
  get bestModel(): Transformer {
    return this.state.bestModel;
  }

  get subModels(): Transformer[][] | null {
    return this.state.tried ?? null;
  }

  get avgMetrics(): number[] {
    return this.state.scores.map(mean);
  }

  get stdMetrics(): number[] {
    return this.state.scores.map((own) => Math.sqrt(mean(own.map((score) => (score - mean(own)) ** 2))));
  }

  override transform(dataset: DataFrame, extra?: ParamMap): DataFrame {
    return this.bestModel.transform(dataset, extra);
  }
}

const SPLITTING = { ...TUNING, trainRatio: float('The share of the rows to train on.', 0.75, between(0, 1)) };

/** Tries each combination on one split of the data, and fits the best to all of it. */
export class TrainValidationSplit extends estimator(SPLITTING)<TrainValidationSplitModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: DataFrame): Promise<TrainValidationSplitModel> {
    return this.bequeath(new TrainValidationSplitModel(await tune(this, call, dataset, [[this.getTrainRatio(), 1]])));
  }
}

export class TrainValidationSplitModel extends model(SPLITTING)<Tuned> {
  get bestModel(): Transformer {
    return this.state.bestModel;
  }

  get subModels(): Transformer[] | null {
    return this.state.tried?.[0] ?? null;
  }

  get validationMetrics(): number[] {
    return this.state.scores.flat();
  }

  override transform(dataset: DataFrame, extra?: ParamMap): DataFrame {
    return this.bestModel.transform(dataset, extra);
  }
}

registerClasses({ CrossValidator, CrossValidatorModel, TrainValidationSplit, TrainValidationSplitModel });
