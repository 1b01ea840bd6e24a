# compare: output
# The order and the partitions of a join's rows show which plan ran.
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
pupils = spark.createDataFrame([(n, n * 7 % 5 or None) for n in range(9)], "pupil int, room int")
rooms = spark.createDataFrame([(4, "art"), (1, "gym"), (6, "lab"), (2, "hall"), (1, "pool")], "room int, use string")


def placed(label, df):
    print(label, [tuple(row) for row in df.withColumn("p", F.spark_partition_id()).collect()])


for partitions, merges in (200, True), (3, True), (3, False):
    spark.conf.set("spark.sql.shuffle.partitions", partitions)
    spark.conf.set("spark.sql.adaptive.coalescePartitions.enabled", merges)
    for how in "inner", "left", "right", "full", "semi", "anti":
        placed(f"{partitions} {merges} {how}", pupils.join(rooms.where("use != 'pool'"), "room", how))

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
for how in "inner", "left", "right", "full":
    placed(f"merge {how}", pupils.join(rooms, "room", how))
placed("null-safe", pupils.join(rooms, pupils.room.eqNullSafe(rooms.room), "left"))
placed("one side placed", pupils.repartition(5, "room").join(rooms, "room"))
placed("one side placed in too few", pupils.repartition(2, "room").join(rooms, "room"))
placed("sorted by key", rooms.groupBy("room").agg(F.max("use")))
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "10MB")
placed("several matches in a broadcast", pupils.join(F.broadcast(rooms), "room"))
