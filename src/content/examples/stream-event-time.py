from pyspark.sql import functions as F

spark.conf.set("spark.sql.shuffle.partitions", 2)

# A file a batch, and then what you type.
# Try "12:02 owl", "12:21 owl" and "12:40 jay".
files = (spark.readStream
    .option("maxFilesPerTrigger", 1)
    .text("data/birds-*.txt"))
typed = (spark.readStream.format("socket")
    .option("host", "localhost")
    .option("port", 9999).load())
seen = files.union(typed).selectExpr(
    "try_to_timestamp(left(value, 5), 'HH:mm') at",
    "substr(value, 7) bird")

# A window closes when the watermark, 5 minutes
# behind the latest time, reaches its end.
counts = (seen
    .withWatermark("at", "5 minutes")
    .groupBy(F.window("at", "10 minutes"), "bird")
    .count())

# Try "append" and "complete" too.
query = (counts.writeStream
    .outputMode("update")
    .format("console").option("truncate", False)
    .trigger(processingTime="1 second")
    .start())
query.awaitTermination()
