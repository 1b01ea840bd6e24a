import org.apache.spark.streaming._
import scala.collection.mutable.Queue

val ssc = new StreamingContext(sc, Seconds(1))
ssc.checkpoint("checkpoints")

// One RDD for each batch.
val moves = ssc.queueStream(Queue(
  sc.parallelize(Seq(("ann", 5), ("bo", 20))),
  sc.parallelize(Seq(("cy", 2), ("ann", 1))),
  sc.parallelize(Seq(("bo", -20))),
  sc.parallelize(Seq(("cy", 4)))))

// Returning None closes the account.
val balances = moves.updateStateByKey(
  (amounts: Seq[Int], before: Option[Int]) =>
    Some(amounts.sum + before.getOrElse(0)).filter(_ != 0))
balances.print()

ssc.start()
ssc.awaitTerminationOrTimeout(3000)
ssc.stop(true, true)
