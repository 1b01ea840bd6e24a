import type { LibraryCall } from '../../rdd/library-call.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import type { DataFrame } from '../pipeline/frames.ts';
import { float } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { LINEAR, PREDICTOR, rawPredictionCol } from '../pipeline/shared-params.ts';
import { estimator, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { trainSvm } from '../train/linear-classifiers.ts';
import type { LinearFit } from '../train/standardised.ts';
import { bothWays, type Classifier } from './predictions.ts';
import { classificationModel } from './predictors.ts';
import { ClassificationSummary } from './summaries.ts';

const PARAMS = {
  ...PREDICTOR,
  ...LINEAR,
  rawPredictionCol,
  threshold: float('The margin above which 1 is predicted.', 0),
};

/** A linear support vector machine: it separates two classes by the widest margin. */
export class LinearSVC extends estimator(PARAMS)<LinearSVCModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<LinearSVCModel> {
    const fit = await withInstances(call, dataset, columnsOf(this), (data) => trainSvm(data, this.settings));
    const model = this.bequeath(new LinearSVCModel(fit));
    return model.withSummary(new ClassificationSummary(model, dataset as DataFrame, fit.history));
  }
}

export class LinearSVCModel extends classificationModel(PARAMS)<LinearFit> {
  get numFeatures(): number {
    return this.state.weights[0].length;
  }

  get numClasses(): number {
    return 2;
  }

  get coefficients(): Vector {
    return new DenseVector(this.state.weights[0]).compressed();
  }

  get intercept(): number {
    return this.state.intercepts[0];
  }

  summary(): ClassificationSummary {
    return this.trainingSummary as ClassificationSummary;
  }

  evaluate(dataset: DataFrame): ClassificationSummary {
    return new ClassificationSummary(this, dataset);
  }

  /** @internal */
  classifier(): Classifier {
    const [{ state, intercept }, threshold] = [this, this.getThreshold()];
    return {
      scores: (features) => bothWays(features.dotArray(state.weights[0]) + intercept),
      choose: ([, margin]) => Number(margin > threshold),
    };
  }
}

registerClasses({ LinearSVC, LinearSVCModel });
