import org.apache.spark.streaming._

// A batch every 2 seconds.
val ssc = new StreamingContext(sc, Seconds(2))

// Type into the terminal under the picture.
val lines = ssc.socketTextStream("localhost", 9999)
val pairs = lines
  .flatMap(_.split(" "))
  .map((_, 1))

// The last 8 seconds, every 2.
val counts = pairs.reduceByKeyAndWindow(
  (a: Int, b: Int) => a + b, Seconds(8), Seconds(2))
counts.print()

ssc.start()
ssc.awaitTermination()
