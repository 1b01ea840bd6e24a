import { atLeast, between, choice, flag, float, floats, int, long, text, texts } from './param-spec.ts';

export const IN_OUT = {
  inputCol: text('The column to read.'),
  outputCol: text('The column to add.'),
};

export const MANY_IN_OUT = {
  ...IN_OUT,
  inputCols: texts('Several columns to read, instead of inputCol.'),
  outputCols: texts('The columns to add, one for each of inputCols.'),
};

export const featuresCol = text('The column of feature vectors.', 'features');
export const labelCol = text('The column of labels.', 'label');
export const predictionCol = text('The column of predictions.', 'prediction');
export const rawPredictionCol = text("The column of each class's score.", 'rawPrediction');
export const probabilityCol = text("The column of each class's probability.", 'probability');
export const weightCol = text('The column of row weights. Without it every row has weight 1.');
export const seed = int('Fixes the random draws.', 42);
/** For a stage that makes Spark's own draws. In Python, its default is PySpark's. */
export const sparkSeed = long(seed.doc, seed.fallback);
export const handleInvalid = choice('What to do with a row whose value is NULL or unknown.', ['error', 'skip', 'keep']);
export const relativeError = float('Has no effect: quantiles are exact here.', 0.001);

export const maxIter = (fallback: number) => int('The most iterations to run.', fallback, atLeast(0));
export const tol = (fallback: number) => float('Iteration stops at changes this small.', fallback, atLeast(0));
export const regParam = (fallback: number) =>
  float('The strength of the penalty on large weights.', fallback, atLeast(0));

/** Spark's hints about memory and placement. They change no result, so programs may set them. */
export const hint = (fallback: number) => int('A tuning hint for Spark; it has no effect here.', fallback);

export const PREDICTOR = { featuresCol, labelCol, predictionCol, weightCol };

export const UNWEIGHTED_PROBABILISTIC = {
  featuresCol,
  labelCol,
  predictionCol,
  rawPredictionCol,
  probabilityCol,
  thresholds: floats('One for each class. The class with the highest probability over its threshold is predicted.'),
};

export const PROBABILISTIC = { ...UNWEIGHTED_PROBABILISTIC, weightCol };

export const LINEAR = {
  maxIter: maxIter(100),
  tol: tol(1e-6),
  regParam: regParam(0),
  fitIntercept: flag('Whether to fit a constant term.', true),
  standardization: flag('Whether the penalty applies to weights of features scaled to one deviation.', true),
  aggregationDepth: hint(2),
  maxBlockSizeInMB: float(hint(0).doc, 0),
};

export const elasticNetParam = float('The share of the penalty that is L1; the rest is L2.', 0, between(0, 1));
