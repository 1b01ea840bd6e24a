import org.apache.spark.graphx._

val fares = sc.parallelize(Seq(
  Edge(1, 2, 2), Edge(1, 3, 9), Edge(2, 3, 3),
  Edge(2, 5, 20), Edge(3, 4, 1), Edge(4, 5, 4)), 2)

// A stop holds the best known cost from stop 1.
val far = Double.PositiveInfinity
val start = Graph.fromEdges(fares, 0)
  .mapVertices((id, _) => if (id == 1) 0.0 else far)

val cheapest = start.pregel(far, 10, EdgeDirection.Out)(
  (id, cost, offer) => cost min offer,
  // An edge speaks only if it has a better offer.
  e => if (e.srcAttr + e.attr < e.dstAttr)
    Iterator((e.dstId, e.srcAttr + e.attr))
  else Iterator.empty,
  (a, b) => a min b)

val sorted = cheapest.vertices.sortByKey()
sorted.collect().foreach(println)
