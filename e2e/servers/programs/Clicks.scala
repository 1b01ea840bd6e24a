import org.apache.kafka.clients.consumer.ConsumerConfig
import org.apache.kafka.common.serialization.StringDeserializer
import org.apache.spark.SparkConf
import org.apache.spark.streaming.{Seconds, StreamingContext}
import org.apache.spark.streaming.kafka010._
import org.apache.spark.streaming.kafka010.ConsumerStrategies.Subscribe
import org.apache.spark.streaming.kafka010.LocationStrategies.PreferConsistent

// Prints the first batch of a topic, and commits it. Arguments: BROKER TOPIC GROUP
object Clicks {
  def main(args: Array[String]): Unit = {
    val ssc = new StreamingContext(new SparkConf().setAppName("clicks"), Seconds(1))
    val params = Map[String, Object](
      ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG -> args(0),
      "key.deserializer" -> classOf[StringDeserializer],
      "value.deserializer" -> classOf[StringDeserializer],
      "group.id" -> args(2),
      "auto.offset.reset" -> "earliest",
      "enable.auto.commit" -> (false: java.lang.Boolean))
    val stream = KafkaUtils.createDirectStream[String, String](ssc, PreferConsistent, Subscribe[String, String](Array(args(1)), params))
    var batches = 0
    stream.foreachRDD { rdd =>
      val ranges = rdd.asInstanceOf[HasOffsetRanges].offsetRanges
      if (batches == 0) {
        println(ranges.map(r => (r.partition, r.fromOffset, r.untilOffset)).sorted.mkString(" "))
        println(rdd.map(record => (record.partition, record.offset, record.key, record.value)).collect().sorted.mkString(" "))
        stream.asInstanceOf[CanCommitOffsets].commitAsync(ranges)
      }
      batches += 1
    }
    ssc.start()
    while (batches < 2) ssc.awaitTerminationOrTimeout(100)
    ssc.stop()
  }
}
