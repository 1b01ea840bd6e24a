from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, NoReturn

from pyspark._runtime import gateway, sources
from pyspark._runtime.phrases import phrase
from pyspark._runtime.wire import Handle
from pyspark._typing import T, Self
from pyspark.core.rdd import RDD
from pyspark.errors import PySparkRuntimeError
from pyspark.storagelevel import StorageLevel
from pyspark.streaming import _stateless, _windows
from pyspark.streaming._batches import AnyRDD, milliseconds, with_time

if TYPE_CHECKING:
    from pyspark.streaming.context import StreamingContext

_RULE = "-" * 43


class DStream(Generic[T]):
    """
    A stream of records, as one RDD for each batch. It is a recipe: nothing runs until it has an output such as
    `pprint` and its context is started.
    """

    _derive = _stateless._derive
    _partitions = _stateless._partitions
    map = _stateless.map
    flatMap = _stateless.flatMap
    filter = _stateless.filter
    mapValues = _stateless.mapValues
    flatMapValues = _stateless.flatMapValues
    mapPartitions = _stateless.mapPartitions
    mapPartitionsWithIndex = _stateless.mapPartitionsWithIndex
    glom = _stateless.glom
    repartition = _stateless.repartition
    partitionBy = _stateless.partitionBy
    reduceByKey = _stateless.reduceByKey
    combineByKey = _stateless.combineByKey
    groupByKey = _stateless.groupByKey
    reduce = _stateless.reduce
    count = _stateless.count
    countByValue = _stateless.countByValue
    transform = _stateless.transform
    transformWith = _stateless.transformWith
    union = _stateless.union
    cogroup = _stateless.cogroup
    join = _stateless.join
    leftOuterJoin = _stateless.leftOuterJoin
    rightOuterJoin = _stateless.rightOuterJoin
    fullOuterJoin = _stateless.fullOuterJoin

    window = _windows.window
    reduceByWindow = _windows.reduceByWindow
    countByWindow = _windows.countByWindow
    countByValueAndWindow = _windows.countByValueAndWindow
    groupByKeyAndWindow = _windows.groupByKeyAndWindow
    reduceByKeyAndWindow = _windows.reduceByKeyAndWindow
    updateStateByKey = _windows.updateStateByKey

    def __init__(self, stream: Handle, ssc: StreamingContext) -> None:
        self._stream = stream
        self._ssc = ssc
        self._sc = ssc.sparkContext
        self.is_cached = False
        self.is_checkpointed = False

    def context(self) -> StreamingContext:
        """The StreamingContext that made it."""
        return self._ssc

    def cache(self) -> Self:
        """Caches each batch's RDD until no later batch needs it."""
        return self.persist(StorageLevel.MEMORY_ONLY)

    def persist(self, storageLevel: StorageLevel) -> Self:
        """Keeps each batch's RDD at a storage level until no later batch needs it."""
        gateway.call("streaming.persist", self._stream, vars(storageLevel))
        self.is_cached = True
        return self._named()

    def checkpoint(self, interval: float) -> Self:
        """Saves its RDD every so many seconds, and cuts the lineage there."""
        gateway.call("streaming.checkpoint", self._stream, milliseconds(interval, "The checkpoint interval"))
        self.is_checkpointed = True
        return self._named()

    def slice(self, begin: datetime | float, end: datetime | float) -> list[RDD[T]]:
        """Its RDDs from one time to another, of those that it still remembers."""
        times = (milliseconds(at.timestamp() if isinstance(at, datetime) else at, "A time") for at in (begin, end))
        return self._ssc._rdds.all(gateway.call("streaming.slice", self._ssc._runner, self._stream, *times))

    def foreachRDD(self, func: Callable[[RDD[T]], object] | Callable[[datetime, RDD[T]], object]) -> None:
        """Calls `func(rdd)` or `func(time, rdd)` on the driver for each batch."""
        self._output("foreachRDD", with_time(func, 1, "foreachRDD"))

    def pprint(self, num: int = 10) -> None:
        """Prints the time and the first records of each batch."""

        def show(time: datetime, rdd: AnyRDD) -> None:
            first = rdd.take(num + 1)
            more = ["..."] if len(first) > num else []
            print(_RULE, f"Time: {time}", _RULE, *first[:num], *more, "", sep="\n")

        self._output("pprint", show)

    def saveAsTextFiles(self, prefix: str, suffix: str | None = None) -> None:
        """Saves each batch in a folder of its own, `prefix-time.suffix`."""
        ending = "" if suffix is None else f".{suffix}"
        self._output(
            "saveAsTextFiles",
            lambda time, rdd: rdd.saveAsTextFile(f"{prefix}-{round(time.timestamp() * 1000)}{ending}"),
        )

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(phrase("streamInTask"))

    def _output(self, operation: str, function: Callable[[datetime, AnyRDD], Any]) -> None:
        rdds = self._ssc._rdds
        run = rdds.callback(operation, lambda ms, key: function(datetime.fromtimestamp(ms / 1000), rdds[key]), False)
        gateway.call("streaming.output", operation, run, self._stream)

    def _named(self) -> Self:
        """Its RDDs take the name of the variable that the user's running call is assigned to."""
        if name := sources.assigned_name():
            gateway.tell("streaming.name", self._stream, name)
        return self
