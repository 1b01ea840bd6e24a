import { message } from '../../engine/events/message.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { sizeMismatch } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { argmax, sum, tabulate, zeros } from '../linalg/arrays.ts';
import { minimise } from '../optimize/lbfgs.ts';
import { deviationOf, moments } from '../stat/moments.ts';
import { Standardised, toLinearFit, type LinearFit, type LinearOptions } from './standardised.ts';

export function checkBinary(data: Instances, classes: readonly number[]): void {
  if (classes.length <= 2) return;
  throw new SparkError(errors.notBinary(data.call.operation, data.parts.label, classes.length - 1));
}

async function standardise(data: Instances, options: LinearOptions, outputs: number): Promise<Standardised> {
  const summary = await data.run(moments, null);
  return new Standardised(summary.mean, deviationOf(summary), options, outputs);
}

function centred(values: readonly number[]): number[] {
  const mean = sum(values) / values.length;
  return values.map((value) => value - mean);
}

/** With one label only, the intercept alone is certain of it. */
function certainOf(label: number, outputs: number, size: number): LinearFit {
  const intercepts =
    outputs > 1 ? tabulate(outputs, (k) => (k === label ? Infinity : 0)) : [label ? Infinity : -Infinity];
  return { weights: tabulate(outputs, () => zeros(size)), intercepts, history: [0] };
}

/** The weight of each class. `stated` is their number, where the user has given it. */
export async function classesOf(data: Instances, stated?: number): Promise<number[]> {
  const found = await data.classWeights();
  if (found.length <= (stated ?? Infinity)) return tabulate(stated ?? found.length, (label) => found[label] ?? 0);
  throw new SparkError(
    `Input validation failed: numClasses is ${stated}, but ${data.parts.label} hold ${found.length - 1}.`,
  );
}

/** MLlib's weights are those of each class after the first, relative to the first. An intercept starts at 1. */
function startFrom(weights: readonly number[], outputs: number, size: number, hasIntercept: boolean): number[] {
  const given = Math.max(1, outputs - 1);
  if (weights.length !== given * size) throw sizeMismatch(given * size, weights.length, 'the model and initialWeights');
  const rows = tabulate(given, (k) => [...weights.slice(k * size, (k + 1) * size), Number(hasIntercept)]);
  return [...zeros((outputs - given) * (size + 1)), ...rows.flat()];
}

interface LogisticOptions extends LinearOptions {
  family: string;
  statedClasses?: number;
  initialWeights?: number[];
}

/** The binomial family has one output, and the multinomial one for each class. */
export async function trainLogistic(data: Instances, options: LogisticOptions): Promise<LinearFit> {
  const classes = await classesOf(data, options.statedClasses);
  if (options.family === 'binomial') checkBinary(data, classes);
  const isMultinomial = classes.length > (options.family === 'multinomial' ? 1 : 2);
  const outputs = isMultinomial ? classes.length : 1;
  if (options.fitIntercept && classes.filter(Boolean).length === 1)
    return certainOf(argmax(classes), outputs, data.size);

  const space = await standardise(data, options, outputs);
  const start = options.initialWeights
    ? space.toPoint(startFrom(options.initialWeights, outputs, data.size, options.fitIntercept))
    : space.start(isMultinomial ? centred(classes.map(Math.log1p)) : [Math.log(classes[1] / classes[0])]);
  const { x, history } = await minimise(space.objective(data, isMultinomial ? 'softmax' : 'logistic'), start, {
    ...options,
    l1: space.penalties().l1,
    endRound: data.call.iterate(message('iterations.logisticRegression'), message('iterations.loss')),
  });
  const fit = toLinearFit(space.toCoefficients(x), data.size, history);
  // Adding one number to every intercept changes no probability, so the centred ones are chosen.
  return isMultinomial ? { ...fit, intercepts: centred(fit.intercepts) } : fit;
}

export async function trainSvm(data: Instances, options: LinearOptions): Promise<LinearFit> {
  checkBinary(data, await data.classWeights());
  const space = await standardise(data, options, 1);
  const { x, history } = await minimise(space.objective(data, 'hinge'), space.start([0]), {
    ...options,
    // The orthant-wise search copes with the hinge's corner, even with no penalty.
    l1: new Float64Array(space.stride),
    endRound: data.call.iterate(message('iterations.linearSvm'), message('iterations.loss')),
  });
  return toLinearFit(space.toCoefficients(x), data.size, history);
}
