// This example comes with a scripted fault:
// executor 1 is killed just before job 1.
val squares = sc.parallelize(1 to 8, 4)
  .map(n => n * n)
  .cache()

// Job 0 spreads the cache over the executors.
println(squares.count())

// Job 1 finds part of it gone. The lineage says
// how to make those partitions again.
println(squares.sum())
