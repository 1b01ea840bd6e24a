// The work of rdd.ts, for Spark.
import org.apache.spark._
import scala.reflect.ClassTag

case class Place(region: String, id: Int)
case class Person(id: Int, name: String, city: String, score: Double, tags: Seq[String])

object Main {
  def scatter(i: Int): Int = (i * 1103515245) >>> 2
  def user(n: Int): String = s"user-$n@example.org"
  def pair(n: Int): (String, Int) = (s"region ${n % 50}", n)

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("rdd"))
    val timing = new Timing(args)
    import timing.time
    val size = timing.size
    def numbers(count: Int = size, partitions: Int = 4) = sc.parallelize(0 until count, partitions)
    val keyCount = (size + 9) / 10
    def keyed[K: ClassTag](toKey: Int => K, partitions: Int = 4) =
      numbers(size, partitions).map(i => (toKey(scatter(i) % keyCount), i))

    time("map-filter")(numbers(size * 10).map(scatter).filter(_ % 3 == 0).count())
    time("flatMap")(numbers().flatMap(i => Array(i, i + 1, i + 2, i + 3)).map(_ % 7).reduce(_ + _))
    time("mapPartitions")(numbers(size * 4).mapPartitions(_.filter(_ % 2 == 0).map(_ % 9)).reduce(_ + _))
    time("stats")(numbers(size * 4).map(_ / 2.0).stats().mean)
    time("top")(numbers(size * 4).map(scatter).top(10).last)
    time("collect")(keyed(user).collect().length)
    time("parallelize")(sc.parallelize(Vector.tabulate(size)(i => (user(i), i)), 4).count())
    time("cache") {
      val cached = keyed(user).cache()
      val total = (0 until 5).map(round => cached.filter(_._2 % 5 == round).count()).sum
      cached.unpersist()
      total
    }
    time("union-coalesce")(numbers(size * 2).union(numbers(size * 2)).coalesce(2).map(_ % 3).reduce(_ + _))
    time("zip")(numbers(size * 2).zip(numbers(size * 2)).zipWithIndex().filter(p => p._1._1 == p._2).count())
    time("cartesian")(numbers(size / 50, 2).cartesian(numbers(200, 2)).filter(p => p._1 % 200 == p._2).count())
    time("repartition")(keyed(user).repartition(6).count())

    time("reduce-int")(keyed(n => n).reduceByKey(_ + _).count())
    time("reduce-string")(keyed(user).reduceByKey(_ + _).count())
    time("reduce-float")(keyed(_ + 0.25).reduceByKey(_ + _).count())
    time("reduce-tuple")(keyed(pair).reduceByKey(_ + _).count())
    time("reduce-object")(keyed(n => Place(s"region ${n % 50}", n)).reduceByKey(_ + _).count())
    time("reduce-1-partition")(keyed(user, 1).reduceByKey(_ + _).count())
    time("reduce-1000-partitions")(keyed(_ % 20, 1000).reduceByKey(_ + _).count())
    time("aggregate-mean")(
      keyed(n => n).aggregateByKey((0L, 0))((t, v) => (t._1 + v, t._2 + 1), (a, b) => (a._1 + b._1, a._2 + b._2)).count())
    time("group-skew")(keyed(n => if (n % 10 > 0) 0 else n).groupByKey().map(_._2.size).max())
    time("group-wide-rows")(
      numbers(size / 4)
        .map(i => Person(i, user(i), s"city ${i % 300}", i / 8.0, Seq("new", s"tag ${i % 9}")))
        .groupBy(_.city)
        .count())
    time("distinct-string")(keyed(user).keys.distinct().count())
    time("subtract")(numbers().subtract(numbers().map(_ * 3)).count())
    time("join-string")(keyed(user).join(numbers(keyCount).map(n => (user(n), n / 2.0))).count())
    time("join-outer-tuple")(keyed(pair).leftOuterJoin(numbers(keyCount / 2).map(n => (pair(n), n))).count())
    time("cogroup")(keyed(n => n).cogroup(keyed(_ + 5)).count())
    time("sort-float")(numbers().sortBy(i => scatter(i) / 7.0).count())
    time("sort-string")(keyed(user).sortByKey().count())
    time("sort-tuple")(keyed(pair).sortByKey(false).count())

    var saves = 0
    val lines = numbers().map(i => s"$i,${user(scatter(i))},Zürich,${i % 97}")
    time("saveAsTextFile") { lines.saveAsTextFile(s"lines-$saves"); saves += 1; size }
    if (saves > 0) time("textFile")(sc.textFile("lines-0").map(_.split(",")(3).toInt).reduce(_ + _))
    sc.stop()
  }
}
