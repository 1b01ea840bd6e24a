// The names that `uses` and `avoids` know. A test holds them against the RDD API.
const RDD_METHODS = `aggregate aggregateByKey cartesian coalesce cogroup collect collectAsMap combineByKey count countByKey
  countByValue distinct filter first flatMap flatMapValues fold foldByKey foreach foreachPartition fullOuterJoin glom
  groupBy groupByKey groupWith histogram intersection isEmpty join keyBy keys leftOuterJoin lookup map mapPartitions
  mapPartitionsWithIndex mapValues max mean min partitionBy pipe randomSplit reduce reduceByKey reduceByKeyLocally
  repartition repartitionAndSortWithinPartitions rightOuterJoin sample sampleByKey sampleStdev sampleVariance
  saveAsObjectFile saveAsPickleFile saveAsTextFile sortBy sortByKey stats stdev subtract subtractByKey sum take takeOrdered
  takeSample toLocalIterator top treeAggregate treeReduce union values variance zip zipPartitions zipWithIndex
  zipWithUniqueId`;
const OTHER_CALLS = 'parallelize range textFile wholeTextFiles show toPandas';
const FEATURES = 'accumulator broadcast cache checkpoint persist';
const QUERY_OPERATORS = `ArrowEvalPython BatchEvalPython BroadcastHashJoin BroadcastNestedLoopJoin CartesianProduct Exchange
  Filter Generate HashAggregate ObjectHashAggregate ShuffledHashJoin Sort SortAggregate SortMergeJoin Window`;

export const OPERATIONS = [RDD_METHODS, OTHER_CALLS, FEATURES, QUERY_OPERATORS].join(' ').split(/\s+/);
