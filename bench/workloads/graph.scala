// The work of graph.ts, for Spark.
import org.apache.spark._
import org.apache.spark.graphx._

object Main {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("graph"))
    val timing = new Timing(args)
    import timing.time
    val vertices = timing.size / 10
    val target = (n: Long) => (math.pow((((n % 65521) * (n % 65519) + n) % 1000003) / 1000003.0, 2) * vertices).toLong
    val edges = sc.range(0, timing.size, 1, 2).map(n => (n % vertices, target(n))).cache()
    def graph = Graph.fromEdgeTuples(edges, 0)

    time("degrees")(graph.inDegrees.values.max())
    time("pageRank")(graph.staticPageRank(20).vertices.values.max())
    time("pageRank-to-tolerance")(graph.pageRank(0.01).vertices.values.max())
    time("components")(graph.connectedComponents().vertices.values.distinct().count())
    time("strong-components")(graph.stronglyConnectedComponents(3).vertices.values.distinct().count())
    time("triangles")(graph.triangleCount().vertices.values.sum())
    time("shortest-paths")(lib.ShortestPaths.run(graph, Seq(1L, 7L)).vertices.map(_._2.getOrElse(7L, 0)).sum())
    sc.stop()
  }
}
