"""The two ends of a stream."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from pyspark._runtime.phrases import phrase
from pyspark._runtime.wire import Callback, Handle
from pyspark._typing import Self
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkAttributeError, PySparkTypeError
from pyspark.sql import _engine
from pyspark.sql.dataframe import DataFrame
from pyspark.sql.readwriter import DataFrameReader, _Options
from pyspark.sql.row import Row
from pyspark.sql.streaming._waiting import serve_during_events
from pyspark.sql.streaming.query import StreamingQuery
from pyspark.taskcontext import TaskContext


class DataStreamReader(DataFrameReader):
    """Makes a stream of a folder, or of the source `rate`, `rate-micro-batch` or `socket`: `spark.readStream`."""

    def load(self, path: Any = None, format: str | None = None, schema: Any = None, **options: object) -> Any:
        self.schema(schema).options(**options)
        paths = list(map(str, _engine.spread([self._options.get("path", "") if path is None else path])))
        request = {"format": format or self._format, "schema": self._schema, "options": self._options, "paths": paths}
        return self._session._open("readStream", self._session._id, request)

    _at = load

    def table(self, tableName: str) -> Any:
        """The files of a table as they come, or a view of a stream."""
        request = {"format": self._format, "options": self._options, "paths": [], "table": tableName}
        return self._session._open("readStream", self._session._id, request)

    def text(self, path: Any, *more: Any, **options: Any) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        return super().text(path, *more, **options)

    def parquet(self, path: str, **options: object) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        return self.load(path, "parquet", None, **options)


def _write_partition(writer: Any, batch: int, rows: Iterable[Row]) -> None:
    task, error = TaskContext.get(), None
    assert task
    is_wanted = writer.open(task.partitionId(), batch) if hasattr(writer, "open") else True
    try:
        for row in rows if is_wanted else ():
            writer.process(row)
    except Exception as raised:
        error = raised
        raise
    finally:
        if hasattr(writer, "close"):
            writer.close(error)


class DataStreamWriter(_Options):
    """Says where a stream's rows go, and starts its query: `df.writeStream`."""

    def __init__(self, df: DataFrame) -> None:
        super().__init__(df.sparkSession)
        self._df = df
        self._request: dict[str, Any] = {"mode": "append", "partitionBy": [], "trigger": None}
        self._write: Callable[[DataFrame, int], object] | None = None

    def outputMode(self, outputMode: str) -> Self:
        """Which rows of the result each batch writes: `append` those that are final, `update` or `complete`."""
        self._request["mode"] = outputMode
        return self

    def queryName(self, queryName: str) -> Self:
        """The memory sink makes a view of this name."""
        return self.option("queryName", queryName)

    def partitionBy(self, *cols: Any) -> Self:
        self._request["partitionBy"] = _engine.spread(cols)
        return self

    def trigger(
        self,
        *,
        processingTime: str | None = None,
        once: bool | None = None,
        continuous: str | None = None,
        availableNow: bool | None = None,
        realTime: str | None = None,
    ) -> Self:
        """When batches run. By default one does as soon as there is something for it."""
        given = {"processingTime": processingTime, "once": once, "availableNow": availableNow}
        given |= {"continuous": continuous, "realTime": realTime}
        self._request["trigger"] = {kind: value for kind, value in given.items() if value is not None}
        return self

    def foreachBatch(self, func: Callable[[DataFrame, int], object]) -> Self:
        """Calls a function on the driver with each batch's rows and number."""
        if not callable(func):
            raise PySparkTypeError(phrase("foreachBatch", type(func).__name__))
        serve_during_events()
        self._write = func
        return self

    def foreach(self, f: Any) -> Self:
        """Calls a function, or an object's `open`, `process` and `close`, on the executors."""
        if callable(f):
            return self.foreachBatch(lambda df, _: df.foreach(f))
        if not callable(getattr(f, "process", None)):
            raise PySparkAttributeError("[ATTRIBUTE_NOT_CALLABLE] foreach needs a function, or a `process` method.")
        return self.foreachBatch(lambda df, batch: df.foreachPartition(functools.partial(_write_partition, f, batch)))

    def start(
        self,
        path: Any = None,
        format: str | None = None,
        outputMode: str | None = None,
        partitionBy: Any = None,
        queryName: str | None = None,
        **options: Any,
    ) -> StreamingQuery:
        """Starts the query in the background."""
        self.options(**options, path=path, queryName=queryName)
        self.outputMode(outputMode or self._request["mode"]).partitionBy(partitionBy or self._request["partitionBy"])
        request: Any = self._request | {"format": format or self._format, "options": self._options}
        write, session = self._write, self._df.sparkSession

        def write_batch(frame: Handle, batch: int) -> None:
            assert write
            write(DataFrame(frame, session), batch)

        callback = Callback(write_batch) if write else None
        return StreamingQuery(_engine.call("startQuery", self._df._frame, request, callback))

    def toTable(
        self,
        tableName: str,
        format: str | None = None,
        outputMode: str | None = None,
        partitionBy: Any = None,
        queryName: str | None = None,
        **options: Any,
    ) -> StreamingQuery:
        """As `start`, into a table, which is made if there is none."""
        self._request["table"] = tableName
        return self.start(None, format, outputMode, partitionBy, queryName, **options)


refuse_methods(DataStreamReader, "orc")
refuse_methods(DataStreamWriter, "clusterBy")
