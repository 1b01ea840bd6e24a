// The module 'shuffleboard/ml'.
export { DenseMatrix, Matrices } from './linalg/matrix.ts';
export { DenseVector, LabeledPoint, SparseVector, Vector, Vectors } from './linalg/vector.ts';

export { Param, type ParamMap } from './pipeline/params.ts';
export { Pipeline, PipelineModel } from './pipeline/pipeline.ts';
export { Estimator, Model, Stage, Transformer } from './pipeline/stages.ts';

export { VectorAssembler } from './feature/assembler.ts';
export * from './feature/cosine-transform.ts';
export * from './feature/hasher.ts';
export { Interaction } from './feature/interaction.ts';
export * from './feature/lsh.ts';
export { Binarizer, Bucketizer, Imputer, ImputerModel, QuantileDiscretizer } from './feature/numbers.ts';
export * from './feature/one-hot.ts';
export * from './feature/r-formula.ts';
export * from './feature/scalers.ts';
export * from './feature/selectors.ts';
export { VectorSizeHint } from './feature/size-hint.ts';
export * from './feature/sql-transformer.ts';
export { IndexToString, StringIndexer, StringIndexerModel } from './feature/string-indexer.ts';
export * from './feature/target-encoder.ts';
export * from './feature/term-counts.ts';
export * from './feature/tokens.ts';
export * from './feature/vector-indexer.ts';
export {
  ElementwiseProduct,
  Normalizer,
  PCA,
  PCAModel,
  PolynomialExpansion,
  VectorSlicer,
} from './feature/vector-stages.ts';
export * from './feature/word2vec.ts';

export * from './models/als.ts';
export * from './models/bisecting-k-means.ts';
export * from './models/evaluators.ts';
export * from './models/factorization.ts';
export { GaussianMixture, GaussianMixtureModel } from './models/gaussian-mixture.ts';
export * from './models/generalized-linear.ts';
export * from './models/isotonic.ts';
export { KMeans, KMeansModel } from './models/k-means.ts';
export * from './models/lda.ts';
export * from './models/linear-regression.ts';
export * from './models/linear-svc.ts';
export * from './models/logistic-regression.ts';
export * from './models/naive-bayes.ts';
export * from './models/one-vs-rest.ts';
export * from './models/patterns.ts';
export * from './models/perceptron.ts';
export * from './models/power-iteration.ts';
export * from './models/survival.ts';
export * from './models/trees.ts';
export * from './models/tuning.ts';

export { BinaryClassificationMetrics } from './metrics/binary.ts';
export { MultilabelMetrics, RankingMetrics } from './metrics/lists.ts';
export { MulticlassMetrics } from './metrics/multiclass.ts';
export { RegressionMetrics } from './metrics/regression.ts';
export { KernelDensity } from './rdd-api/kernel-density.ts';
export { MLUtils } from './rdd-api/libsvm.ts';
export { RandomRDDs } from './rdd-api/random-rdds.ts';
export { RowMatrix } from './rdd-api/row-matrix.ts';
export * from './rdd-api/sgd.ts';
export { Statistics } from './rdd-api/statistics.ts';
export * from './stat/frame-statistics.ts';
export { Summarizer } from './stat/summarizer.ts';
export { loadLibsvm } from './pipeline/libsvm-source.ts';
export * from './pipeline/vector-columns.ts';
