import org.apache.spark._
import org.apache.spark.streaming._
import org.apache.spark.streaming.dstream.DStream
import scala.collection.mutable
import scala.reflect.ClassTag

object Main {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("windows_and_state"))
    def batches(n: Int) = Milliseconds(250L * n)
    val ssc = new StreamingContext(sc, batches(1))
    // Spark cannot write its own checkpoint of a queue stream, so only the RDDs' folder is set.
    sc.setCheckpointDir("checkpoints")
    def queue[T: ClassTag](lists: Seq[T]*) = ssc.queueStream(mutable.Queue(lists.map(sc.parallelize(_, 1)): _*))
    val seen = mutable.Buffer[(String, Int, mutable.Buffer[String])]()

    def watch[T](name: String, stream: DStream[T], n: Int): Unit = {
      val kept = mutable.Buffer[String]()
      seen += ((name, n, kept))
      stream.foreachRDD(rdd => if (kept.size < n) kept += rdd.collect().toSeq.map(_.toString).sorted.mkString(" "))
    }

    val add = (a: Int, b: Int) => a + b
    val sub = (a: Int, b: Int) => a - b

    val numbers = queue(Seq(1, 2), Seq(30), Seq(4, 5, 6), Seq(70))
    watch("window(2)", numbers.window(batches(2)), 6)
    watch("window(3, 2)", numbers.window(batches(3), batches(2)), 3)
    watch("window of windows", numbers.window(batches(2), batches(2)).window(batches(4)), 3)
    watch("count", numbers.count(), 5)
    watch("countByWindow", numbers.countByWindow(batches(2), batches(1)), 6)
    watch("reduceByWindow sum", numbers.reduceByWindow(add, sub, batches(4), batches(2)), 3)
    watch("reduceByWindow max", numbers.reduceByWindow((a: Int, b: Int) => a max b, batches(2), batches(2)), 3)

    val birds = queue(Seq("owl jay owl", "jay", "wren jay", "wren", "jay jay", "wren").map(_.split(" ").toSeq): _*)
    val ones = birds.map(bird => (bird, 1))
    watch("no inverse", ones.reduceByKeyAndWindow(add, batches(3), batches(2), 1), 3)
    watch("inverse, short", ones.reduceByKeyAndWindow(add, sub, batches(4), batches(2), 1), 3)
    watch("inverse, long", ones.reduceByKeyAndWindow(add, sub, batches(5), batches(1), 1), 6)
    watch("inverse, filtered", ones.reduceByKeyAndWindow(add, sub, batches(5), batches(1), 1, (kv: (String, Int)) => kv._2 > 0), 6)
    watch("countByValueAndWindow", birds.countByValueAndWindow(batches(2), batches(2), 1), 3)
    watch("groupByKeyAndWindow", ones.groupByKeyAndWindow(batches(2), batches(1)).mapValues(_.size), 4)

    val moves = queue(Seq(("ann", 5), ("cy", 2), ("ann", 1)), Seq(("bo", -20)), Seq(("bo", 4), ("cy", 1)))
    val opening = sc.parallelize(Seq(("ann", 10), ("bo", 20)), 1)
    val balance = (amounts: Seq[Int], before: Option[Int]) => Some(amounts.sum + before.getOrElse(0)).filter(_ != 0)
    val idle = (amounts: Seq[Int], before: Option[Int]) => Option(if (amounts.nonEmpty) 0 else before.get + 1)
    watch("balance", moves.updateStateByKey(balance, new HashPartitioner(1), opening), 4)
    watch("batches idle", moves.updateStateByKey(idle, 1), 4)

    ssc.start()
    while (seen.exists { case (_, n, kept) => kept.size < n }) ssc.awaitTerminationOrTimeout(100)
    ssc.stop()
    for ((name, _, kept) <- seen) println(s"$name: ${kept.map(batch => s"[$batch]").mkString(" ")}")
  }
}
