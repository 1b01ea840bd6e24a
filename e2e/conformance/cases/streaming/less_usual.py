# compare: output
# Queues with defaults, several streams at once, unsorted results, and DataFrames inside foreachRDD.
import time
import warnings
from operator import add, sub
from pyspark import SparkContext
from pyspark.sql import Row, SparkSession
from pyspark.streaming import StreamingContext

warnings.simplefilter("ignore", FutureWarning)  # DStreams are deprecated
sc = SparkContext(appName="less_usual")
ssc = StreamingContext(sc, 1)
ssc.checkpoint("checkpoints")
words = ssc.queueStream([text.split() for text in ("b a c a", "d a", "e b b")])
ones = words.map(lambda w: (w, 1))
late = ssc.queueStream([[("a", 9)]], default=[("z", 0)])
seen = {}


def watch(name, stream, n):
    kept = []
    seen[name] = (n, kept)
    stream.foreachRDD(lambda _, rdd: kept.append(rdd.glom().collect()) if len(kept) < n else None)


def query(rdd):
    spark = SparkSession.builder.config(conf=rdd.context.getConf()).getOrCreate()
    if not rdd.isEmpty():
        spark.createDataFrame(rdd.map(lambda w: Row(word=w))).createOrReplaceTempView("words")
        tables.append(spark.sql("select word, count(*) as n from words group by word order by word").collect())


watch("all at once", ssc.queueStream([[1, 2], [3]], oneAtATime=False), 2)
watch("default", late, 2)
watch("union", ssc.union(ones, ones.filter(lambda kv: kv[0] > "a"), ones), 1)
watch("transform", ssc.transform([ones, late], lambda rdds: rdds[0].subtractByKey(rdds[1], 2)), 2)
watch("fullOuterJoin", ones.fullOuterJoin(late), 2)
watch("gaps", words.map(str.upper).window(1, 2), 1)
watch("window of pairs", ones.reduceByKey(add).window(2), 3)
watch("groupByKeyAndWindow", ones.groupByKeyAndWindow(5, 1).mapValues(list), 7)
watch("inverse", ones.reduceByKeyAndWindow(add, sub, 5, 1), 7)
watch("countByWindow", words.countByWindow(5, 1), 8)
watch("state", ones.updateStateByKey(lambda new, old: (old or []) + new, initialRDD=[("q", [7])]), 3)
watch("state of a window", ones.window(2, 2).updateStateByKey(lambda new, old: sum(new) + (old or 0)), 2)
tables = []
words.foreachRDD(query)

ssc.start()
print("active", StreamingContext.getActive() is ssc)
while any(len(kept) < n for n, kept in seen.values()):
    time.sleep(0.1)
ssc.stop(stopSparkContext=False)
print("active", StreamingContext.getActive())
for name, (_, kept) in seen.items():
    print(name, kept)
print(*tables, sep="\n")
sc.stop()
