# Runs on Spark and on Shuffleboard, which must print the same. Usage: topics.py BROKER PREFIX OTHER_PREFIX...
# It writes the topics whose names have PREFIX, and then reads those of the other prefixes, which Spark wrote.
import json
import sys
import tempfile
import time

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

broker, own, spark_wrote = sys.argv[1:]
spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 2).getOrCreate()
AT = {"kafka.bootstrap.servers": broker}
TEXTS = ["partition", "offset", "string(key)", "string(value)"]


def say(title, action):
    try:
        print(title, action())
    except Exception:
        print(title, "fails")


def write(df, topic, **options):
    df.coalesce(1).write.format("kafka").options(**AT, topic=own + topic, **options).save()


def read(topic=None, prefix=own, **options):
    return spark.read.format("kafka").options(**AT, **({"subscribe": prefix + topic} if topic else {}), **options).load()


def rows(df, columns=TEXTS):
    return sorted(map(tuple, df.selectExpr(*columns).collect()), key=repr)


def sizes(df):
    return sorted(df.select("offset").rdd.glom().map(len).collect())


def places(*offsets):
    return json.dumps({own + "words": dict(enumerate(offsets))})


def numbered(start, end):
    return spark.range(start, end).selectExpr("concat('k', id % 7) AS key", "string(id) AS value")


write(numbered(0, 20), "words")
time.sleep(0.05)
between = int(time.time() * 1000)
time.sleep(0.05)
write(numbered(20, 30).withColumn("partition", F.lit(1)), "words")

read("words", includeHeaders=True).printSchema()
print(rows(read("words")), rows(read("words"), ["timestampType", "timestamp < now()"])[0], sizes(read("words")))
for options in [
    {"startingOffsets": places(2, -2, 1), "endingOffsets": places(3, 4, -1)},
    {"startingTimestamp": between, "startingOffsetsByTimestampStrategy": "latest"},
    {"endingTimestamp": between},
    {"endingOffsetsByTimestamp": places(0, between, between)},
    {"startingTimestamp": between},
    {"startingOffsets": "latest"},
    {"endingOffsets": "earliest"},
    {"startingOffsets": places(1)},
    {"startingOffsets": places(2, 2, 2), "endingOffsets": places(1, 3, 3)},
    {"kafka.auto.offset.reset": "earliest"},
]:
    say(list(options), lambda: [row[:2] for row in rows(read("words", **options))])
for options in [{"minPartitions": 7}, {"maxRecordsPerPartition": 4}, {"minPartitions": 12, "maxRecordsPerPartition": 9}]:
    print(options, sizes(read("words", **options)))
print(read(assign=json.dumps({own + "words": [0, 2]})).count(), read(subscribePattern=own + "w.*s").count())
say("no topic", lambda: read("missing").count())

header = "array(struct('h' AS key, binary('1') AS value), struct('h' AS key, NULL AS value)) AS headers"
odd = [f"SELECT X'ff00' AS key, binary(NULL) AS value, {header}", "SELECT NULL, X'', NULL"]
write(spark.sql(" UNION ALL ".join(odd)).withColumn("partition", F.lit(0)), "odd")
for codec in ["gzip", "snappy", "lz4"]:
    write(numbered(0, 30000).withColumn("value", F.repeat("value", 20)), codec, **{"kafka.compression.type": codec})
if own == spark_wrote:
    write(numbered(0, 30000).withColumn("value", F.repeat("value", 20)), "zstd", **{"kafka.compression.type": "zstd"})
for prefix in [own, spark_wrote]:
    print(rows(read("odd", prefix, includeHeaders=True), ["key", "value", "headers"]))
    for codec in ["gzip", "snappy", "lz4", "zstd"]:
        topic = read(codec, spark_wrote if codec == "zstd" else prefix)
        print(codec, rows(topic, ["count(*)", "sum(hash(key, value, partition, offset))"]))
say("number", lambda: write(spark.range(1).toDF("value"), "bad"))
say("no value", lambda: write(numbered(0, 1).drop("value"), "bad"))
say("overwrite", lambda: numbered(0, 1).write.format("kafka").options(**AT, topic="bad").mode("overwrite").save())


def stream(topic, **options):
    return spark.readStream.format("kafka").options(**AT, subscribe=own + topic, **options).load()


def drain(df, checkpoint):
    writer = df.writeStream.foreachBatch(lambda batch, number: print(number, [row[:2] for row in rows(batch)]))
    query = writer.option("checkpointLocation", checkpoint).trigger(availableNow=True).start()
    query.awaitTermination()
    print(query.lastProgress and query.lastProgress["sources"][0]["description"].replace(own, ""))


checkpoint = tempfile.mkdtemp()
drain(stream("words", startingOffsets="earliest", maxOffsetsPerTrigger=8), checkpoint)
write(numbered(30, 33), "words")
drain(stream("words", startingOffsets="earliest"), checkpoint)
say("ending", lambda: stream("words", endingOffsets="latest").writeStream.format("noop").start())

loud = stream("words").selectExpr("key", "concat(string(value), '!') AS value")
query = loud.writeStream.format("kafka").options(**AT, topic=own + "loud", checkpointLocation=tempfile.mkdtemp()).start()
query.processAllAvailable()
write(numbered(40, 44), "words")
query.processAllAvailable()
query.stop()
print(rows(read("loud")))
