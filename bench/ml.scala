// The twin of ml.ts, for Spark.
import org.apache.spark._
import org.apache.spark.graphx._

object Main {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("ml"))

    def report(name: String, edgeCount: Long, rank: Graph[Int, Int] => Graph[Double, Double]): Unit = {
      val vertices = edgeCount / 10
      val target = (n: Long) => (math.pow((((n % 65521) * (n % 65519) + n) % 1000003) / 1000003.0, 2) * vertices).toLong
      val edges = sc.range(0, edgeCount, 1, 2).map(n => (n % vertices, target(n))).cache()
      edges.count()
      val runs = Seq.fill(2) {
        val start = System.nanoTime
        val highest = rank(Graph.fromEdgeTuples(edges, 0)).vertices.values.max()
        ((System.nanoTime - start) / 1e9, highest)
      }
      println(f"$name ${runs.map(_._1).min}%.3f ${runs.last._2}%.3f")
    }

    report("tiny", 100, _.staticPageRank(10))
    report("pagerank", 1000000, _.staticPageRank(20))
    report("to-tolerance", 1000000, _.pageRank(0.01))
    sc.stop()
  }
}
