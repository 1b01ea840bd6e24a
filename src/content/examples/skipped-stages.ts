const sales = sc.parallelize<[string, number]>([
  ['tea', 3], ['bun', 5], ['tea', 4],
  ['pie', 2], ['bun', 1], ['tea', 2],
], 3);
const totals = sales
  .reduceByKey((a, b) => a + b, 2);

// Two stages: one writes the shuffle,
// and the other reads it.
console.log(await totals.collect());

// Nothing is cached, yet the first stage is
// skipped: its output is still on the executors.
const big = totals.filter(([, n]) => n > 5);
console.log(await big.count());
