from __future__ import annotations

import functools
from collections import deque
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, ClassVar, NoReturn

from pyspark._runtime import gateway, sources
from pyspark._runtime.phrases import phrase
from pyspark._runtime.wire import Callback, Handle
from pyspark._tasks.sources import read_lines
from pyspark._typing import T
from pyspark.core.call import Call
from pyspark.core.context import SparkContext
from pyspark.core.files import locate
from pyspark.core.rdd import RDD
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkRuntimeError
from pyspark.storagelevel import StorageLevel
from pyspark.streaming._batches import AnyRDD, BatchRDDs, from_partitions, milliseconds, union
from pyspark.streaming.dstream import DStream


class StreamingContext:
    """The way in to streaming: it makes input streams and, once started, runs a batch at every interval."""

    _latest: ClassVar[StreamingContext | None] = None

    def __init__(self, sparkContext: SparkContext, batchDuration: float | None = None, jssc: None = None) -> None:
        if not isinstance(sparkContext, SparkContext):
            raise TypeError(phrase("needsContext", repr(sparkContext)))
        # The ready-made `sc` only stands for the context.
        self._sc = SparkContext._active_spark_context or sparkContext
        sparkContext._check_running()
        self._rdds = rdds = BatchRDDs()
        interval = milliseconds(batchDuration, "The batch interval")
        wrap = rdds.callback("getOrCreate", functools.partial(RDD, ctx=self._sc))
        before_caching, forget = Callback(rdds.before_caching), Callback(rdds.forget)
        self._runner = gateway.call("streaming.create", interval, before_caching, forget, wrap)

    @classmethod
    def getOrCreate(cls, checkpointPath: str, setupFunc: Callable[[], StreamingContext]) -> StreamingContext:
        """Calls `setupFunc`. Its state and windows go on from where an earlier run left them in this folder."""
        ssc = setupFunc()
        gateway.call("streaming.recoverFrom", ssc._runner, locate(checkpointPath))
        ssc.checkpoint(checkpointPath)
        return ssc

    @classmethod
    def getActive(cls) -> StreamingContext | None:
        """The context that is running, if one is."""
        latest = cls._latest
        return latest if latest and gateway.call("streaming.state", latest._runner) == "ACTIVE" else None

    @classmethod
    def getActiveOrCreate(
        cls, checkpointPath: str | None, setupFunc: Callable[[], StreamingContext]
    ) -> StreamingContext:
        """The context that is running, or else a new one."""
        return cls.getActive() or (
            setupFunc() if checkpointPath is None else cls.getOrCreate(checkpointPath, setupFunc)
        )

    @property
    def sparkContext(self) -> SparkContext:
        """The SparkContext that runs its jobs."""
        return self._sc

    def start(self) -> None:
        """Starts the clock and returns at once. Batches run while the program sleeps, waits or calls Spark."""
        gateway.call("streaming.start", self._runner)
        StreamingContext._latest = self

    def awaitTermination(self, timeout: float | None = None) -> None:
        """Waits until the context is stopped, or raises the error of a batch that fails."""
        self._wait(None if timeout is None else milliseconds(timeout, "The timeout"))

    def awaitTerminationOrTimeout(self, timeout: float) -> bool:
        """As `awaitTermination`, for at most so many seconds. Gives whether the context has stopped."""
        return self._wait(milliseconds(timeout, "The timeout"))

    def stop(self, stopSparkContext: bool = True, stopGraceFully: bool = False) -> None:
        """Stops after the running batch or, gracefully, once all that has been received is processed."""
        if self._rdds.is_in_batch:
            gateway.call("streaming.halt", self._runner)
        else:
            gateway.call("streaming.stop", self._runner, bool(stopGraceFully))
        if stopSparkContext:
            self._sc.stop()

    def remember(self, duration: float) -> None:
        """Keeps each batch's RDDs for at least so many seconds."""
        gateway.call("streaming.remember", self._runner, milliseconds(duration, "The duration"))

    def checkpoint(self, directory: str) -> None:
        """Sets where streams with state save it now and then."""
        self._sc.setCheckpointDir(directory)

    def socketTextStream(
        self, hostname: str, port: int, storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_2
    ) -> DStream[str]:
        """The lines that a TCP server sends or, in the page, that you type into the Sources panel."""
        source = gateway.call("streaming.socket", hostname, port)
        return self._input("socketTextStream", source, lambda blocks: from_partitions(self._sc, blocks))

    def textFileStream(self, directory: str) -> DStream[str]:
        """The lines of each file that appears in a folder from now on."""
        source = gateway.call("streaming.folder", locate(directory))
        return self._input(
            "textFileStream",
            source,
            lambda splits: Call(self._sc, "read").define(("slices", splits), (read_lines, True)),
        )

    def queueStream(
        self,
        rdds: Iterable[RDD[T] | Iterable[T]],
        oneAtATime: bool = True,
        default: RDD[T] | Iterable[T] | None = None,
    ) -> DStream[T]:
        """Gives these RDDs or lists, one a batch or all at once, and then `default`. Later changes are not seen."""
        sc = self._sc

        def as_rdd(records: RDD[T] | Iterable[T]) -> RDD[T]:
            rdd = records if isinstance(records, RDD) else sources.on_errand(errand, sc.parallelize, records)
            rdd._frozen_node()
            return rdd

        def take(_: datetime) -> AnyRDD:
            if not queue:
                return fallback or from_partitions(sc, [[]])
            return queue.popleft() if oneAtATime else union(sc, [queue.popleft() for _ in range(len(queue))])

        errand = sources.Errand("queueStream", sources.call_site())
        queue = deque(map(as_rdd, rdds))
        fallback = as_rdd(default) if default else None
        return self._transformed("queueStream", [], take)._named()

    def union(self, *dstreams: DStream[T]) -> DStream[T]:
        """The records of all these streams, batch by batch."""
        if not dstreams:
            raise ValueError("should have at least one DStream to union")
        return self._transformed("union", dstreams, lambda _, *rdds: union(self._sc, list(rdds)))._named()

    def transform(self, dstreams: list[DStream[Any]], transformFunc: Callable[..., RDD[T]]) -> DStream[T]:
        """Makes each batch's RDD with `transformFunc(rdds)`, from those of several streams."""
        return self._transformed("transform", dstreams, lambda _, *rdds: transformFunc(rdds))._named()

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(phrase("streamingInTask"))

    def _wait(self, timeout: int | None) -> bool:
        return gateway.call("streaming.awaitTermination", self._runner, timeout)

    def _define(self, name: Any, operation: str, make_rdd: Callable[..., object], *args: Any) -> DStream[Any]:
        """`name` is a call of src/python/driver/streaming-service.ts, which says what `make_rdd` is given."""
        make = self._rdds.callback(operation, make_rdd)
        return DStream(gateway.call(name, operation, make, *args), self)

    def _input(self, operation: str, source: Handle, make_rdd: Callable[[Any], AnyRDD]) -> DStream[Any]:
        return self._define("streaming.input", operation, make_rdd, self._runner, source)._named()

    def _transformed(self, operation: str, parents: Iterable[object], build: Callable[..., object]) -> DStream[Any]:
        def transform(ms: int, keys: list[int]) -> object:
            return build(datetime.fromtimestamp(ms / 1000), *self._rdds.all(keys))

        streams = [_stream_of(parent, operation) for parent in parents]
        return self._define("streaming.transformed", operation, transform, self._runner, streams)


def _stream_of(parent: object, operation: str) -> Handle:
    if not isinstance(parent, DStream):
        raise TypeError(phrase("needsStream", operation, type(parent).__name__))
    return parent._stream


refuse_methods(StreamingContext, "addStreamingListener binaryRecordsStream")
