// MLlib's first trainers, which descend the gradient on an RDD of labelled points.
import { SparkError } from '../../engine/spark-error.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { sizeMismatch } from '../data/block.ts';
import type { LabeledPoint } from '../linalg/vector.ts';
import { LinearRegressionModel } from '../models/linear-regression.ts';
import { LinearSVCModel } from '../models/linear-svc.ts';
import { LogisticRegressionModel } from '../models/logistic-regression.ts';
import { descend, type GradientDescent } from '../optimize/gradient-descent.ts';
import type { Loss } from '../optimize/losses.ts';
import { checkBinary } from '../train/linear-classifiers.ts';
import { toLinearFit, type LinearFit } from '../train/standardised.ts';
import { overRows } from './statistics.ts';

const DEFAULTS = {
  iterations: 100,
  step: 1,
  miniBatchFraction: 1,
  regParam: 0.01,
  intercept: false,
  convergenceTol: 0.001,
  initialWeights: null,
  validateData: true,
};

function trainer<Fitted>(loss: Loss, regType: GradientDescent['regType'], Model: new (fit: LinearFit) => Fitted) {
  return {
    train(points: RDD<LabeledPoint>, options: Partial<GradientDescent> = {}): Promise<Fitted> {
      const settings = { ...DEFAULTS, regType, ...options };
      const unknown = Object.keys(options).find((name) => name !== 'regType' && !(name in DEFAULTS));
      if (unknown)
        throw new TypeError(`train has no option ${unknown}. It has regType, ${Object.keys(DEFAULTS).join(', ')}.`);
      if (![null, 'l1', 'l2'].includes(settings.regType))
        throw new SparkError(`Invalid value for 'regType' parameter: ${settings.regType}. Use l1, l2 or none at all.`);
      return overRows(
        points,
        'train',
        async (data) => {
          const { length: size } = options.initialWeights ?? { length: data.size };
          if (size !== data.size) throw sizeMismatch(size, data.size, 'initialWeights and the features');
          if (loss !== 'squared' && settings.validateData) checkBinary(data, await data.classWeights());
          return new Model(toLinearFit(await descend(data, loss, settings), data.size, []));
        },
        { label: 'label' },
      );
    },
  };
}

export const LinearRegressionWithSGD = trainer('squared', null, LinearRegressionModel);
export const RidgeRegressionWithSGD = trainer('squared', 'l2', LinearRegressionModel);
export const LassoWithSGD = trainer('squared', 'l1', LinearRegressionModel);
export const LogisticRegressionWithSGD = trainer('logistic', 'l2', LogisticRegressionModel);
export const SVMWithSGD = trainer('hinge', 'l2', LinearSVCModel);
