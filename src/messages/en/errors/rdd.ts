import { phrasebook } from '../../phrases.ts';

/** The errors of the RDD API in TypeScript and Scala. */
export const errors = phrasebook('errors/rdd', {
  notAnAmount: 'This accumulator adds numbers, not {amount}.',
  accumulatorInTask: 'An accumulator cannot be read inside a task: tasks only add to it. Read it on the driver.',
  emptyCollection: 'empty collection: {operation} needs at least one record.',
  needsFunction: '{operation} needs a function, but was given {given}.',
  asyncFunction: '{operation} cannot take an async function: a task cannot await. Run actions on the driver.',
  needsFlag: '{operation} needs true or false, but was given {given}.',
  needsCount: '{operation} needs a whole number of at least {least}, but was given {given}.',
  promiseGiven: 'a promise. Is an await missing?',
  needsRdd: '{operation} needs an RDD, but was given {given}',
  badWeights: 'Weights must be nonnegative, with a positive sum, but got [{weights}].',
  unsupported: '{className}.{name} is not supported in Shuffleboard.',
  needsIterable: '{operation} needs an array or another iterable, but was given {given}.',
  cancelled: 'The job was cancelled by cancelAllJobs.',
  noOrder: '{a} and {b} have no order. Use numbers, strings, arrays of them, or a class with compareTo.',
  needsPartitioner: 'Expected a number of partitions or a partitioner, such as new HashPartitioner(4).',
  otherContext: '{operation} was given an RDD that belongs to another SparkContext.',
  stillSampling:
    'This is not known yet: a sort is still sampling its keys to choose its partitions. Write `await rdd.ready()` first, or await any action.',
  noRange: 'There is no range from {start} to {end} in steps of {step}.',
  needsPath: '{operation} needs a path, as a string.',
  needsLevel: 'persist needs a level such as StorageLevel.MEMORY_ONLY, but was given {given}.',
  needsPairs: '{operation} needs [key, value] pairs, but was given {record}.',
  needsRecords: 'The function given to {operation} must return an array or an iterator, not {result}.',
  noSetting: 'The setting {key} has no value.',
  needsNumbers: 'Expected a number, but the record is {record}. Convert it first, as with map(Number).',
  countFailed: 'The job that counts records for {operation} failed.',
  noFraction: '{operation} was given no fraction for this key.',
  strayPartition: 'The partitioner gave {target}, but its partitions are 0 to {last}.',
});
