from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 2)

# A row a second, each up to 6 seconds late.
events = (spark.readStream.format("rate").load()
    .selectExpr("""timestampadd(
        SECOND, -(value * 5 % 7), timestamp) AS at"""))

# A window closes when the watermark,
# 2 seconds behind the latest time, passes it.
counts = (events
    .withWatermark("at", "2 seconds")
    .groupBy(F.window("at", "5 seconds"))
    .count())

# Try "append" and "complete" too.
query = (counts.writeStream
    .outputMode("update")
    .format("console").option("truncate", False)
    .trigger(processingTime="2 seconds")
    .start())
query.awaitTermination()
