# compare: output
# Sessions that close, chained windows, limits, outer and semi joins, aggregates of every kind of state, and foreach.
import os
from pyspark.sql import SparkSession, functions as F
from pyspark.sql.streaming import StreamingQueryListener

spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
files = [
    ["00:10,a,1", "00:50,b,2", "00:40,a,3", "00:45,,4"],
    ["01:10,a,5", "02:30,b,6"],
    ["05:00,a,7", "00:20,b,8"],
    ["00:30,a,9", "09:00,c,10", "04:50,a,"],
]
os.mkdir("in")
for age, lines in enumerate(files):
    with open(f"in/{age}.csv", "w") as file:
        file.writelines(f"2024-08-01 10:{line}\n" for line in lines)
    os.utime(f"in/{age}.csv", (1_700_000_000 + age * 60,) * 2)

SCHEMA = "at timestamp, k string, n int"
spark.read.schema(SCHEMA).csv("in").groupBy("k", F.session_window("at", "30 seconds")).agg(F.sum("n")).orderBy(
    "k", "session_window"
).show(truncate=False)

rows = spark.readStream.schema(SCHEMA).option("maxFilesPerTrigger", 1).csv("in")
marked = rows.withWatermark("at", "20 seconds")
minutes = marked.groupBy(F.window("at", "1 minute"), "k").count()
other = rows.select(F.col("at").alias("then"), F.col("k").alias("j"), F.col("n").alias("m")).withWatermark("then", "20 seconds")
later = F.expr("k = j AND then > at AND then < at + interval 1 minute")
twice = F.udf(lambda n: None if n is None else 2 * n, "int")
queries = {
    "sessions": (marked.groupBy("k", F.session_window("at", "30 seconds")).agg(F.sum("n")), "append"),
    "chained": (minutes.groupBy(F.window(F.window_time("window"), "2 minutes")).agg(F.sum("count")), "append"),
    "filtered": (marked.filter("k = 'b'").groupBy(F.window("at", "1 minute")).count(), "append"),
    "limit": (rows.select(F.lit(1)).limit(5), "append"),
    "distinct": (rows.select("k").distinct(), "append"),
    "whole": (rows.agg(F.avg("n"), F.sum(twice("n")), F.sort_array(F.collect_set("k")), F.round(F.stddev("n"), 6),
                       F.approx_count_distinct("k"), F.percentile_approx("n", 0.5), F.max_by("k", "n")), "update"),
    "full": (marked.join(other, later, "full").select("n", "m"), "append"),
    "semi": (marked.join(other, later, "semi").select("n"), "append"),
}
for name, (df, mode) in queries.items():
    print(name)

    def report(batch, number):
        shown = batch.select([F.col(f"`{name}`").cast("string") for name in batch.columns])
        print("  ", number, sorted(map(tuple, shown.collect()), key=str))

    df.writeStream.outputMode(mode).foreachBatch(report).trigger(availableNow=True).start().awaitTermination()


class Writer:
    def open(self, partition, batch):
        self.file = open(os.path.join(folder, f"{batch}-{partition}"), "w")
        return True

    def process(self, row):
        self.file.write(f"{row.n} ")

    def close(self, error):
        self.file.close()


class Listener(StreamingQueryListener):
    def onQueryStarted(self, event):
        print("started", event.name)

    def onQueryProgress(self, event):
        pass

    def onQueryTerminated(self, event):
        pass


folder = os.path.abspath("written")
os.mkdir(folder)
spark.streams.addListener(Listener())
spark.streams.resetTerminated()
query = rows.writeStream.queryName("each").foreach(Writer()).trigger(availableNow=True).start()
print(spark.streams.awaitAnyTermination(150), query.status)
print([open(os.path.join(folder, name)).read() for name in sorted(os.listdir(folder))])
