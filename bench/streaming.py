# A small stateful word count, for Apache Spark and Shuffleboard alike. See streaming.mjs.
import gc
import statistics
import sys
import time
from datetime import datetime

from pyspark import RDD, SparkContext
from pyspark.streaming import StreamingContext

interval, batches = float(sys.argv[1]), int(sys.argv[2])
sc = SparkContext.getOrCreate()
ssc = StreamingContext(sc, interval)
sc.setCheckpointDir("checkpoints")
lines = sc.parallelize([f"w{n % 7} w{n % 11} w{n % 50}" for n in range(100)], 2)
pairs = ssc.queueStream([lines], default=lines).flatMap(str.split).map(lambda word: (word, 1))
totals = pairs.reduceByKey(lambda a, b: a + b).updateStateByKey(lambda new, old: sum(new) + (old or 0))
latencies: list[float] = []
done = 0


def live_objects(_: object = None) -> int:
    gc.collect()
    return len(gc.get_objects())


def deliver(when: datetime, rdd: RDD) -> None:
    global done
    if done == batches:
        return
    done += 1
    assert sum(total for _, total in rdd.collect()) == 300 * done
    latencies[:] = [*latencies[-19:], time.time() - when.timestamp()]
    if done % 1000 == 0:
        in_tasks = sc.range(2, numSlices=2).map(live_objects).max()
        print(f"batch {done}: Python objects {live_objects()} on the driver, {in_tasks} on an executor", flush=True)


totals.foreachRDD(deliver)
ssc.start()
while done < batches:
    ssc.awaitTerminationOrTimeout(0.2)
ssc.stop()
print(f"latency {statistics.median(latencies) * 1000:.0f} ms")
