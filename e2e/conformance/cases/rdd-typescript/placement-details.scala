// The Scala twin of placement-details.ts.
import org.apache.spark._
import Json.show

object Main {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("placement-details"))
    val numbers = sc.parallelize(0 until 23, 5)
    for (partitions <- Seq(2, 3, 4, 7)) show("repartition", numbers.repartition(partitions).glom().map(_.sorted).collect())
    val cached = sc.parallelize(0 until 9, 9).cache()
    cached.count()
    for (partitions <- Seq(2, 4)) show("coalesce of a cache", cached.coalesce(partitions).glom().collect())
    val shuffled = numbers.keyBy(n => n).partitionBy(new HashPartitioner(6))
    show("coalesce before the shuffle ran", shuffled.keys.coalesce(2).glom().collect())
    show("coalesce after it ran", shuffled.keys.coalesce(4).glom().collect())

    val keys = Seq[Any](1L << 40, -(1L << 35) - 7, 3000000000L, (0.5, 1), (0.1, 2), (1L << 40, "a"), (true, null))
    show("wide keys", sc.parallelize(keys.zipWithIndex, 2).partitionBy(new HashPartitioner(11)).values.glom().collect())

    val pairs = numbers.keyBy(n => n * 7 % 10)
    show("range partitioner", pairs.partitionBy(new RangePartitioner(3, pairs)).keys.glom().collect())
    show("distinct when partitioned", shuffled.distinct().count())
    show("subtract when partitioned", shuffled.subtract(pairs).keys.collect().sorted)
    show("union with nothing", shuffled.union(sc.emptyRDD).reduceByKey(_ + _).count())
    show("take", sc.parallelize(0 until 200, 40).filter(_ % 9 == 0).take(7))
    show("takeSample", numbers.takeSample(false, 5, 1).length)
    show("tree", sc.parallelize(0 until 100, 30).treeAggregate(1)(_ + _, _ + _, 3))
    show("nothing", Seq[Any](sc.emptyRDD[Int].count(), sc.emptyRDD[Int].isEmpty(), sc.emptyRDD[Int].top(2)))
    show("sort of nothing", sc.parallelize(Seq[Int](), 3).sortBy(n => n).glom().collect())
    sc.stop()
  }
}
