// How long trips took, in minutes.
val trips = sc.parallelize(
  Seq(4, 6, 5, 21, 24, 19, 55, 61, 7), 3).cache()

var centres = List(0.0, 10.0, 30.0)
def nearest(x: Int): Int =
  centres.indices.minBy(i => (centres(i) - x).abs)

for (round <- 1 to 3) {
  val means = trips
    .map(x => (nearest(x), (x, 1)))
    .reduceByKey((a, b) =>
      (a._1 + b._1, a._2 + b._2))
    .mapValues { case (sum, n) => sum.toDouble / n }
    .collectAsMap()
  centres = centres.zipWithIndex.map {
    case (c, i) => means.getOrElse(i, c)
  }
  println(s"$round $centres")
}
