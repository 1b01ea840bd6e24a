import org.apache.spark.graphx._

// Each pair is a link from one page to another.
val links = sc.parallelize(Seq(
  (1L, 2L), (1L, 3L), (2L, 3L), (3L, 1L),
  (3L, 4L), (4L, 5L), (5L, 3L), (6L, 5L)), 2)
val web = Graph.fromEdgeTuples(links, 0)

// Play the rounds in the Iterations panel.
val ranks = web.staticPageRank(8).vertices.collect()
for ((page, rank) <- ranks.sortBy(-_._2))
  println(f"$page $rank%.3f")
