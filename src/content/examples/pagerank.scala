import org.apache.spark.HashPartitioner

// Partitioned once, so no round shuffles it again.
val links = sc.textFile("data/links.txt")
  .map(_.split(" "))
  .map(link => (link(0), link(1)))
  .groupByKey(new HashPartitioner(2))
  .cache()

var ranks = links.mapValues(_ => 1.0)
for (round <- 1 to 10) {
  // A page shares its rank among its links.
  val shares = links.join(ranks).values.flatMap {
    case (targets, rank) =>
      targets.map(to => (to, rank / targets.size))
  }
  ranks = shares
    .reduceByKey(_ + _)
    .mapValues(0.15 + 0.85 * _)
}

for ((page, rank) <- ranks.collect().sortBy(-_._2))
  println(f"$page $rank%.3f")
