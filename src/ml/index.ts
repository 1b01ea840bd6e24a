// The module 'shuffleboard/ml'.
export { DenseMatrix, Matrices } from './linalg/matrix.ts';
export { DenseVector, LabeledPoint, SparseVector, Vector, Vectors } from './linalg/vector.ts';

export { Param, type ParamMap } from './pipeline/params.ts';
export { Pipeline, PipelineModel } from './pipeline/pipeline.ts';
export { Estimator, Model, Stage, Transformer } from './pipeline/stages.ts';

export { VectorAssembler } from './feature/assembler.ts';
export { Binarizer, Bucketizer, Imputer, ImputerModel, QuantileDiscretizer } from './feature/numbers.ts';
export * from './feature/one-hot.ts';
export * from './feature/scalers.ts';
export * from './feature/sql-transformer.ts';
export * from './feature/string-indexer.ts';
export * from './feature/term-counts.ts';
export * from './feature/tokens.ts';
export * from './feature/vector-indexer.ts';
export {
  ChiSqSelector,
  ChiSqSelectorModel,
  ElementwiseProduct,
  Normalizer,
  PCA,
  PCAModel,
  PolynomialExpansion,
  VectorSlicer,
} from './feature/vector-stages.ts';
export * from './feature/word2vec.ts';

export * from './models/als.ts';
export * from './models/evaluators.ts';
export { KMeans, KMeansModel } from './models/k-means.ts';
export * from './models/lda.ts';
export * from './models/linear-regression.ts';
export * from './models/linear-svc.ts';
export * from './models/logistic-regression.ts';
export * from './models/naive-bayes.ts';
export * from './models/trees.ts';
export * from './models/tuning.ts';

export { BinaryClassificationMetrics } from './metrics/binary.ts';
export { MulticlassMetrics } from './metrics/multiclass.ts';
export { RegressionMetrics } from './metrics/regression.ts';
export { MLUtils } from './rdd-api/libsvm.ts';
export { RandomRDDs } from './rdd-api/random-rdds.ts';
export { RowMatrix } from './rdd-api/row-matrix.ts';
export * from './rdd-api/sgd.ts';
export { Statistics } from './rdd-api/statistics.ts';
export * from './stat/frame-statistics.ts';
export { Summarizer } from './stat/summarizer.ts';
export { loadLibsvm } from './pipeline/libsvm-source.ts';
export * from './pipeline/vector-columns.ts';
