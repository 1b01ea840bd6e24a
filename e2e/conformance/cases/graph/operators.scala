import org.apache.spark._
import org.apache.spark.graphx._
import org.apache.spark.graphx.PartitionStrategy._
import org.apache.spark.rdd.RDD
import Json.show

object Main {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("operators"))
    val graph = GraphLoader.edgeListFile(sc, "data/graph/links.txt")
    def listed[V](rdd: RDD[(VertexId, V)]) = rdd.collect().sortBy(_._1)
    val named = (e: Edge[_]) => s"${e.srcId}>${e.dstId}:${e.attr}"
    def edgesOf[V, E](g: Graph[V, E]) = g.edges.map(named).collect().sorted

    show("personalized", listed(graph.personalizedPageRank(3, 0.001).vertices))
    show("static personalized", listed(graph.staticPersonalizedPageRank(3, 4).vertices))
    show("weights", edgesOf(graph.staticPageRank(1).mapEdges(e => math.round(e.attr * 100))))
    show("two rounds of strong components", listed(graph.stronglyConnectedComponents(2).vertices))
    show("one round of components", listed(graph.connectedComponents(1).vertices))
    for (direction <- Seq(EdgeDirection.In, EdgeDirection.Either))
      show("neighbours", listed(graph.collectNeighborIds(direction).mapValues((ids: Array[VertexId]) => ids.sorted)))
    show("edges out", listed(graph.collectEdges(EdgeDirection.Out).mapValues((edges: Array[Edge[Int]]) => edges.length)))
    show("mask", edgesOf(graph.mapEdges(_.srcId).mask(graph.subgraph(vpred = (id, _) => id % 4 != 0))))
    show("canonical", edgesOf(graph.convertToCanonicalEdges(_ + _)))
    show("innerJoin", listed(graph.inDegrees.innerJoin(graph.outDegrees)((id, a, b) => 10 * a + b)))
    for (strategy <- Seq(EdgePartition1D, EdgePartition2D, RandomVertexCut, CanonicalRandomVertexCut))
      show("placed", graph.partitionBy(strategy, 3).edges.map(named).glom().collect())
    sc.stop()
  }
}
