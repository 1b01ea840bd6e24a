val readings = sc.parallelize(Seq(
  ("Oslo", 4), ("Lima", 19), ("Oslo", 7),
  ("Lima", 22), ("Pune", 30), ("Oslo", 1)), 2)

// An average of averages would be wrong, so
// keep (sum, count) until the very end.
val totals = readings.aggregateByKey((0, 0))(
  // Adds a reading, inside one partition.
  (t, value) => (t._1 + value, t._2 + 1),
  // Merges two partitions' totals.
  (a, b) => (a._1 + b._1, a._2 + b._2))

val means = totals.mapValues {
  case (sum, n) => sum.toDouble / n
}
means.collect().foreach(println)
