import org.apache.spark.streaming._
import org.apache.spark.streaming.kafka.KafkaUtils

val ssc = new StreamingContext(sc, Seconds(2))
ssc.checkpoint("checkpoints")

// The topic is built in: no broker is reached.
// Write to it under the picture, or Generate.
val messages = KafkaUtils.createDirectStream(
  ssc,
  Map("metadata.broker.list" -> "localhost:9092"),
  Set("birds"))

val totals = messages
  .flatMap(_._2.split(" "))
  .map((_, 1))
  .updateStateByKey(
    (ones: Seq[Int], total: Option[Int]) =>
      Some(total.getOrElse(0) + ones.size))
totals.print()

ssc.start()
ssc.awaitTermination()
