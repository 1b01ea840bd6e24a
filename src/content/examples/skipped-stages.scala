val sales = sc.parallelize(Seq(
  ("tea", 3), ("bun", 5), ("tea", 4),
  ("pie", 2), ("bun", 1), ("tea", 2)), 3)
val totals = sales.reduceByKey(_ + _, 2)

// Two stages: one writes the shuffle,
// and the other reads it.
println(totals.collect().toList)

// Nothing is cached, yet the first stage is
// skipped: its output is still on the executors.
val big = totals.filter(_._2 > 5)
println(big.count())
