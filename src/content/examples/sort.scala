val scores = sc.parallelize(
  Seq(72, 15, 98, 41, 63, 8, 87, 29, 54), 3)

// This starts a job by itself: Spark samples
// the keys to find where to cut the ranges.
val sorted = scores.sortBy(n => n)

// Each partition is in order, and so are the
// partitions. No machine sees all the data.
for (part <- sorted.glom().collect())
  println(part.toList)
