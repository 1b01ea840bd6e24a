// This example comes with a scripted fault:
// executor 1 is killed just before job 1.
const squares = sc
  .parallelize([1, 2, 3, 4, 5, 6, 7, 8], 4)
  .map((n) => n * n)
  .cache();

// Job 0 spreads the cache over the executors.
console.log(await squares.count());

// Job 1 finds part of it gone. The lineage says
// how to make those partitions again.
console.log(await squares.sum());
