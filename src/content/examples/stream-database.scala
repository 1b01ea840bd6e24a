import java.io.{File, PrintWriter}
import org.apache.spark.TaskContext
import org.apache.spark.streaming._
import scala.collection.mutable
import scala.io.Source

val ssc = new StreamingContext(sc, Seconds(1))
val sales = ssc.queueStream(mutable.Queue(
  Seq(("tea", 2), ("jam", 1), ("tea", 5)),
  Seq(("rye", 4), ("jam", 3), ("tea", 1))
).map(batch => sc.parallelize(batch)))
val totals = sales.reduceByKey(_ + _, 2)
val connections = sc.longAccumulator

// A connection cannot travel to a task, and one
// for each record is slow: open one a partition.
// Here a file stands for the database.
totals.foreachRDD { (rdd, time) =>
  val batch = time.milliseconds
  if (!rdd.isEmpty) rdd.foreachPartition { records =>
    // A task that runs twice writes once.
    val shard = TaskContext.getPartitionId()
    val db = new PrintWriter(s"sales-$batch-$shard")
    connections.add(1)
    for ((item, n) <- records) db.println(s"$item,$n")
    db.close()
  }
}
ssc.start()
ssc.awaitTerminationOrTimeout(2500)
ssc.stop(false, stopGracefully = true)

println(s"${connections.value} connections")
val sold = new File(".").listFiles
  .filter(_.getName.startsWith("sales-"))
  .flatMap(Source.fromFile(_).getLines())
  .map(_.split(","))
  .groupMapReduce(_(0))(_(1).toInt)(_ + _)
println(sold.toList.sorted)
