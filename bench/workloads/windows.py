"""Times eight batches through each kind of window and state. It runs unchanged on Spark, and windows.ts is its twin."""

from collections.abc import Callable
from functools import partial
from operator import add, sub

from pyspark import RDD, SparkContext
from pyspark.streaming import DStream, StreamingContext
from timing import SIZE, time

BATCHES = 8
# So short that the work sets the pace, and not the clock.
INTERVAL = 0.005
WINDOW = (4 * INTERVAL, INTERVAL)
sc = SparkContext.getOrCreate()


def batch(number: int) -> RDD:
    keys = SIZE // 100
    return sc.range(0, SIZE // BATCHES, 1, 2).map(lambda i: (f"user-{(i * 7919 + number) % keys}", i % 9))


def run(operation: Callable[[DStream], DStream]) -> int:
    ssc = StreamingContext(sc, INTERVAL)
    ssc.checkpoint("checkpoints")
    counts: list[int] = []

    def count(rdd: RDD) -> None:
        if len(counts) < BATCHES:
            counts.append(rdd.count())

    operation(ssc.queueStream([batch(number) for number in range(BATCHES)])).foreachRDD(count)
    ssc.start()
    while len(counts) < BATCHES:
        ssc.awaitTerminationOrTimeout(INTERVAL)
    ssc.stop(False)
    return sum(counts)


for name, operation in {
    "window": lambda pairs: pairs.window(*WINDOW),
    "countByWindow": lambda pairs: pairs.countByWindow(*WINDOW),
    "countByValueAndWindow": lambda pairs: pairs.countByValueAndWindow(*WINDOW),
    "reduceByKeyAndWindow": lambda pairs: pairs.reduceByKeyAndWindow(add, None, *WINDOW),
    "reduceByKeyAndWindow-inverse": lambda pairs: pairs.reduceByKeyAndWindow(add, sub, *WINDOW),
    "groupByKeyAndWindow": lambda pairs: pairs.groupByKeyAndWindow(*WINDOW),
    "updateStateByKey": lambda pairs: pairs.updateStateByKey(lambda new, old: sum(new) + (old or 0)),
}.items():
    time(name, partial(run, operation))
