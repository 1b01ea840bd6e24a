"""The twin of windows.ts. Its arguments are a workload of ../structured.mjs, the partitions and the batches."""

import statistics
import sys
import time

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

workload, partitions, batches = sys.argv[1], sys.argv[2], int(sys.argv[3])
spark = SparkSession.builder.config("spark.sql.shuffle.partitions", partitions).getOrCreate()


def counted(events: DataFrame) -> DataFrame:
    return events.withWatermark("at", "10 seconds").groupBy(F.window("at", "10 seconds"), "key").count()


if workload == "million":
    events = spark.readStream.schema("at timestamp, key string").option("maxFilesPerTrigger", 1).csv("events")
    writer = counted(events).writeStream.outputMode("append").format("memory").queryName("counts")
    began = time.perf_counter()
    writer.trigger(availableNow=True).start().awaitTermination()
    took = time.perf_counter() - began
    print(f"result {took * 1000:.0f} ms, {spark.table('counts').agg(F.sum('count')).collect()[0][0]} events")
else:
    rows = spark.readStream.format("rate-micro-batch").option("rowsPerBatch", 100).load()
    keyed = rows.selectExpr("timestamp AS at", "value % 20 AS key")
    query = counted(keyed).writeStream.outputMode("update").format("memory").queryName("counts").start()
    while not query.lastProgress or query.lastProgress["batchId"] < batches:
        query.awaitTermination(1)
    took = statistics.median(each["batchDuration"] for each in query.recentProgress[-batches // 2 :])
    query.stop()
    print(f"result {took:.0f} ms")
