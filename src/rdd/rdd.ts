import { Joins } from './api/joins.ts';
import { refuseMethods } from './api/unsupported.ts';

/**
 * A collection of records, cut into partitions that executors compute. It is a recipe, not data: a transformation
 * such as `map` makes a new recipe at once, and only an action such as `collect` runs a job.
 */
export class RDD<T> extends Joins<T> {}

refuseMethods(
  RDD,
  'RDD',
  `barrier collectAsync countApprox countApproxDistinct countApproxDistinctByKey countAsync countByKeyApprox
  countByValueApprox filterByRange foreachAsync meanApprox sampleByKeyExact saveAsHadoopDataset saveAsHadoopFile
  saveAsNewAPIHadoopDataset saveAsNewAPIHadoopFile saveAsSequenceFile sumApprox takeAsync toJavaRDD withResources`,
);
