import org.apache.spark.sql.streaming.Trigger

spark.conf.set("spark.sql.shuffle.partitions", 2)

// A row a second, each up to 6 seconds late.
val events = spark.readStream.format("rate").load()
  .selectExpr("""timestampadd(
    SECOND, -(value * 5 % 7), timestamp) AS at""")

// A window closes when the watermark,
// 2 seconds behind the latest time, passes it.
val counts = events
  .withWatermark("at", "2 seconds")
  .groupBy(window($"at", "5 seconds"))
  .count()

// Try "append" and "complete" too.
val query = counts.writeStream
  .outputMode("update")
  .format("console").option("truncate", false)
  .trigger(Trigger.ProcessingTime("2 seconds"))
  .start()
query.awaitTermination()
