const readings = sc.parallelize<[string, number]>([
  ['Oslo', 4], ['Lima', 19], ['Oslo', 7],
  ['Lima', 22], ['Pune', 30], ['Oslo', 1],
], 2);

// An average of averages would be wrong, so
// keep [sum, count] until the very end.
const totals = readings.aggregateByKey(
  [0, 0],
  // Adds a reading, inside one partition.
  ([sum, n], value) => [sum + value, n + 1],
  // Merges two partitions' totals.
  (a, b) => [a[0] + b[0], a[1] + b[1]],
);
const means = totals
  .mapValues(([sum, n]) => sum / n);

console.log(await means.collect());
