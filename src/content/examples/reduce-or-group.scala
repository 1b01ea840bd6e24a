val votes = sc.parallelize(
  "aaabaabbabaa".map(v => (v, 1)), 2)

// Every vote crosses the shuffle.
val grouped = votes
  .groupByKey()
  .mapValues(_.size)
println(grouped.collect().toList)

// Each partition adds up its own votes first,
// and sends one record for each key.
val reduced = votes.reduceByKey(_ + _)
println(reduced.collect().toList)
