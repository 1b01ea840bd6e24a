// The module 'shuffleboard'.
export { SparkError, SparkError as SparkException } from '../engine/spark-error.ts';
export { AccumulatorV2, CollectionAccumulator, DoubleAccumulator, LongAccumulator } from './accumulators.ts';
export type { Pair } from './api/types.ts';
export { Broadcast } from './broadcast.ts';
export { SparkContext } from './context.ts';
export type { Ordering } from './keys/ordering.ts';
export { HashPartitioner, Partitioner, type Partitioning } from './keys/partitioner.ts';
export { RangePartitioner } from './plan/range-partitioner.ts';
export { RDD } from './rdd.ts';
export { SparkConf } from './spark-conf.ts';
export { StatCounter } from './stat-counter.ts';
export { StorageLevel } from './storage-level.ts';
export { TaskContext } from './task-context.ts';
