import { area } from '../area.ts';
import { formatBytes, formatCount, plural } from '../quantities.ts';

/** What a run did that a Spark programmer would change: a title, what it cost, and the remedy. */
export const advice = area('advice', {
  firstOfSeveral: (cost: string, cases: number) => `${cost} This is the first of ${formatCount(cases)} such cases.`,
  recomputed: (rdd: string, times: string) => `${rdd} is computed ${times}`,
  recomputedCost: (made: string, tasks: number, time: string) =>
    `${made} made again, in ${plural(tasks, 'task')} that took ${time}.`,
  recomputedRemedy: 'Call cache() on it before the first action.',
  cacheNeverRead: (rdd: string) => `The cache of ${rdd} is never read`,
  nothingStored: 'Nothing was stored.',
  storedCost: (bytes: number, partitions: number) =>
    `${bytes > 0 ? formatBytes(bytes) : 'It is'} stored, in ${plural(partitions, 'partition')}.`,
  keepLonger: 'It was not there when it was needed again. Keep it longer, or persist it with MEMORY_AND_DISK.',
  cachePays: 'A cache pays only when a second job or stage reads the RDD.',
  largeCollect: (action: string) => `${action} brings a large RDD to the driver`,
  largeCollectCost: (records: number | null, bytes: number) =>
    `${records === null ? '' : `${plural(records, 'record')}, `}${formatBytes(bytes)} in one machine’s memory.`,
  largeCollectRemedy: 'Use take, reduce it on the executors first, or save it to files.',
  largeClosure: 'A function of this stage captures a large value',
  largeClosureCost: (bytes: number, stage: number, tasks: number, total: number) =>
    `${formatBytes(bytes)} unpacked by each of stage ${stage}’s ${plural(tasks, 'task')}: ${formatBytes(total)} in all.`,
  largeClosureRemedy: 'Broadcast the value, so that each executor gets it once.',
  driverVariable: (names: string) => `A task changes its own copy of ${names}`,
  driverVariableCost: 'Every change is lost: none reaches the driver or another task.',
  driverVariableRemedy: 'Use an accumulator, or return the value with reduce or aggregate.',
  shareOfFinal: (added: number, value: string) => `: ${formatCount(added)} of its final ${value}`,
  anAccumulator: 'An accumulator',
  countedTwice: (accumulator: string) => `${accumulator} counts the same records more than once`,
  countedTwiceCost: (tasks: number, share: string) =>
    `${plural(tasks, 'task')} computed a partition again and added to it again${share}.`,
  countedTwiceRemedy: 'Add to it in an action such as foreach, or cache the RDD that adds to it.',
  skewRemedy: 'Combine before the shuffle, or split a hot key by adding a salt to it.',
  tooManyRemedy: 'Ask for fewer partitions, or coalesce them.',
  bytesOf: (part: number, whole: number) => `${formatBytes(part)} of ${formatBytes(whole)}`,
  recordsOf: (part: number, whole: number) => `${formatCount(part)} of ${plural(whole, 'record')}`,
  skew: (operation: string) => `The shuffle of ${operation} is skewed`,
  skewCost: (partition: number, share: string, percent: number) =>
    `Partition ${partition} gets ${share} (${percent}%), and the stage waits for its task.`,
  coalesceRemedy: 'Follow the filter with coalesce.',
  emptyCost: (empty: number, partitions: number) =>
    `${formatCount(empty)} of its ${plural(partitions, 'partition')} hold nothing, and each still takes a task.`,
  empty: (rdd: string) => `${rdd} has many empty partitions`,
  tooManyCost: (tasks: number, records: number, each: number) =>
    `${plural(tasks, 'task')} for ${plural(records, 'record')}: about ${formatCount(each)} each.`,
  tooMany: (rdd: string) => `${rdd} has too many partitions`,
  skewedBytesCost: (stage: number, partition: number, bytes: number, total: number) =>
    `In stage ${stage}, partition ${partition} gets ${formatBytes(bytes)} of ${formatBytes(total)}, and the stage waits for its task.`,
  fetchNothingCost: (empty: number, stage: number, tasks: number) =>
    `${formatCount(empty)} of stage ${stage}’s ${plural(tasks, 'task')} fetch nothing.`,
  tinyTasksCost: (tasks: number, bytes: number, each: number) =>
    `${plural(tasks, 'task')} for ${formatBytes(bytes)}: about ${formatBytes(each)} each.`,
  crossJoin: 'A join with no equal keys pairs every row with every other',
  crossJoinCost: (left: number, right: number, pairs: number, rows: number, time: string) =>
    `${formatCount(left)} × ${plural(right, 'row')} make ${plural(pairs, 'pair')}, for a result of ${plural(rows, 'row')}. That took ${time}.`,
  crossJoinRemedy: 'Add a condition of the form left.key = right.key, or filter each side first.',
  oneWindow: 'A window with no partitionBy moves every row to one task',
  oneWindowCost: (rows: number, time: string) =>
    `One task took all ${plural(rows, 'row')}, and ${time} for the window alone.`,
  oneWindowRemedy:
    'Give the window a partitionBy. For a total, aggregate and join; for the first rows, sort and limit.',
  filterCost: (read: number, kept: number, time: string) =>
    `${plural(read, 'row')} came to the filter, which kept ${formatCount(kept)}. That took ${time}.`,
  notPushed: (filter: string) => `The filter ${filter} cannot be pushed into the scan`,
  notPushedRemedy: 'Compare the bare column with a constant, as in day >= "2024-01-01" for year(day) >= 2024.',
  udfFilter: (name: string) => `The Python function ${name} hides a filter from the scan`,
  udfFilterRemedy: 'Write the condition with built-in functions, so that the scan can skip folders and rows.',
  groupByKey: (operation: string) => `${operation} sends every value, and each group becomes one number`,
  groupByKeyCost: (records: number, combined: number) =>
    `${plural(records, 'record')} shuffled, where a combine would send at most ${formatCount(combined)}.`,
  groupByKeyRemedy: 'For a sum, count, maximum or mean, use reduceByKey or aggregateByKey.',
  partitionerLost: (operation: string, rdd: string) => `${operation} forgets how ${rdd} is partitioned`,
  partitionerLostCost: (records: number) =>
    `${plural(records, 'record')} shuffled again, though no traced key changed.`,
  partitionerLostRemedy: 'Use mapValues, which keeps the partitioner.',
  none: 'No advice. Wasted work, such as an RDD computed twice or a needless shuffle, is listed here after a run.',
  list: 'Advice',
});
