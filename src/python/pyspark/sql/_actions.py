"""What a DataFrame is, and the methods that run jobs."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from pyspark import RDD, StorageLevel
from pyspark._runtime import gateway, sources
from pyspark._runtime.calls import FrameCalls, checked_as
from pyspark._runtime.pickling import ship
from pyspark._runtime.wire import Handle
from pyspark._typing import Self
from pyspark.errors import (
    PySparkAttributeError,
    PySparkNotImplementedError,
    PySparkRuntimeError,
    PySparkTypeError,
    PySparkValueError,
)
from pyspark.sql import _engine, _values, types
from pyspark.sql.column import Column, of_value
from pyspark.sql.pandas import conversion
from pyspark.sql.pandas.functions import map_batches
from pyspark.sql.readwriter import DataFrameWriter
from pyspark.sql.row import Row


class Actions:
    isStreaming = False

    def __init__(self, frame: Handle, session: Any) -> None:
        self._frame = frame
        self.sparkSession = self.sql_ctx = session
        self.is_cached = False
        if variable := sources.assigned_name():
            gateway.tell("sql.name", frame, variable)

    @checked_as(FrameCalls)
    def _ask(self, name: Any, *args: Any) -> Any:
        return _engine.call(name, self._frame, *args)

    @checked_as(FrameCalls)
    def _then(self, name: Any, *args: Any) -> Self:
        return type(self)(self._ask(name, *args), self.sparkSession)

    def _derive(self, kind: str, /, *others: Actions, **parts: object) -> Self:
        """Adds a node of src/sql/plan/query.ts."""
        return self._then("derive", kind, parts, [other._frame for other in others])

    def _rows(self, action: str) -> list[Row]:
        return _values.read_rows(self.schema, *self._ask("collect", action))

    @functools.cached_property
    def schema(self) -> types.StructType:
        return types.from_engine(self._ask("schema"))

    @property
    def columns(self) -> list[str]:
        return self.schema.names

    @property
    def dtypes(self) -> list[tuple[str, str]]:
        return [(field.name, field.dataType.simpleString()) for field in self.schema]

    @functools.cached_property
    def rdd(self) -> RDD[Row]:
        """Its rows. As in Spark, this runs the shuffles that decide its partitions."""
        return RDD(self._ask("toRdd", ship(_values.reader(self.schema))), self.sparkSession.sparkContext)

    @property
    def write(self) -> DataFrameWriter:
        return DataFrameWriter(self._frame, self.sparkSession)

    @property
    def storageLevel(self) -> StorageLevel:
        level = self._ask("storageLevel")
        return StorageLevel(**level) if level else StorageLevel(False, False, False, False)

    def persist(self, storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_DESER) -> Self:
        """Keeps its partitions once an action has computed them."""
        self._ask("cache", vars(storageLevel))
        self.is_cached = True
        return self

    def cache(self) -> Self:
        return self.persist()

    def unpersist(self, blocking: bool = False) -> Self:
        self._ask("uncache")
        self.is_cached = False
        return self

    def checkpoint(self, eager: bool = True) -> Self:
        """Saves its rows in the checkpoint folder, and gives a DataFrame that starts from there."""
        return self._then("checkpoint", False, eager)

    def localCheckpoint(self, eager: bool = True, storageLevel: StorageLevel | None = None) -> Self:
        if storageLevel is not None:
            raise PySparkNotImplementedError("The storageLevel of localCheckpoint is not supported in Shuffleboard.")
        return self._then("checkpoint", True, eager)

    def limit(self, num: int) -> Self:
        return self._derive("limit", limit=of_value(num))

    def collect(self) -> list[Row]:
        """All the rows, on the driver."""
        return self._rows("collect")

    def take(self, num: int) -> list[Row]:
        return self.limit(num)._rows("take")

    def head(self, n: int | None = None) -> Any:
        return next(iter(self.take(1)), None) if n is None else self.take(n)

    def first(self) -> Any:
        return self.head()

    def tail(self, num: int) -> list[Row]:
        return _values.read_rows(self.schema, *self._ask("tail", num))

    def count(self) -> int:
        return self._ask("countRows")

    def isEmpty(self) -> bool:
        return not self.take(1)

    def isLocal(self) -> bool:
        return self._ask("isLocal")

    def inputFiles(self) -> list[str]:
        return self._ask("inputFiles")

    def toLocalIterator(self, prefetchPartitions: bool = False) -> Iterator[Row]:
        return iter(self.rdd.toLocalIterator())

    def foreach(self, f: Callable[[Row], object]) -> None:
        self.rdd.foreach(f)

    def foreachPartition(self, f: Callable[[Any], object]) -> None:
        self.rdd.foreachPartition(f)

    def toJSON(self, use_unicode: bool = True) -> RDD[Any]:
        return self._then("asJson").rdd.map(lambda row: row[0] if use_unicode else row[0].encode())

    def toPandas(self) -> Any:
        """All the rows, on the driver, as a pandas DataFrame."""
        return conversion.to_pandas(self)

    def toArrow(self) -> Any:
        """All the rows, on the driver, as a pyarrow Table."""
        return conversion.to_arrow(self)

    def mapInPandas(self, func: Callable[..., Any], schema: Any, barrier: bool = False, profile: Any = None) -> Self:
        """Gives each partition to a function as an iterator of pandas DataFrames. It yields others."""
        return map_batches("MapInPandas", self, func, schema, barrier, profile)

    def mapInArrow(self, func: Callable[..., Any], schema: Any, barrier: bool = False, profile: Any = None) -> Self:
        """As `mapInPandas`, with pyarrow's RecordBatches."""
        return map_batches("MapInArrow", self, func, schema, barrier, profile)

    def show(self, n: int = 20, truncate: bool | int = True, vertical: bool = False) -> None:
        """Prints the first rows as a table. `truncate` is a width, or False for whole values."""
        print(self._ask("show", n, truncate if isinstance(truncate, bool) else int(truncate), vertical))

    def printSchema(self, level: int | None = None) -> None:
        print(self.schema.treeString(level or 0))

    def explain(self, extended: bool | str | None = None, mode: str | None = None) -> None:
        """Prints its plan. The modes are simple, extended, codegen, cost and formatted; True means extended."""
        if extended is not None and mode is not None:
            raise PySparkValueError("[CANNOT_SET_TOGETHER] extended and mode should not be set together.")
        asked = extended if mode is None else mode
        if not isinstance(asked, (bool, str, type(None))):
            kind = type(asked).__name__
            raise PySparkTypeError(f"[NOT_BOOL_OR_STR] Argument `extended` should be a bool or str, got {kind}.")
        print(self._ask("explain", asked if isinstance(asked, str) else "extended" if asked else "simple"))

    def createTempView(self, name: str) -> None:
        self._ask("createView", name, False, False)

    def createOrReplaceTempView(self, name: str) -> None:
        """Gives it a name by which SQL can read it."""
        self._ask("createView", name, False, True)

    registerTempTable = createOrReplaceTempView

    def createGlobalTempView(self, name: str) -> None:
        self._ask("createView", name, True, False)

    def createOrReplaceGlobalTempView(self, name: str) -> None:
        self._ask("createView", name, True, True)

    def __getattr__(self, name: str) -> Column:
        if hasattr(type(self), name) or name.startswith("__") or name not in self.columns:
            raise PySparkAttributeError(f"[ATTRIBUTE_NOT_SUPPORTED] Attribute `{name}` is not supported.")
        return Column(self._ask("column", f"`{name}`"))

    def __dir__(self) -> list[str]:
        return sorted({*object.__dir__(self), *filter(str.isidentifier, self.columns)})

    def display(self) -> None:
        """Shows its first thousand rows as a table, as on Databricks."""
        if bundle := self._ask("bundle", None):
            gateway.emit("display", data=bundle)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """As in Jupyter, a DataFrame that ends a cell runs no job unless `spark.sql.repl.eagerEval` is on."""

        def eager(name: str) -> str:
            return self.sparkSession.conf.get(f"spark.sql.repl.eagerEval.{name}")

        if eager("enabled").lower() != "true":
            return {}
        rows = int(eager("maxNumRows"))
        return self._ask("bundle", {"fetched": rows, "printed": rows, "truncate": int(eager("truncate"))}) or {}

    def __repr__(self) -> str:
        if table := self._repr_mimebundle_():
            return table["text/plain"] + "\n"
        return f"DataFrame[{', '.join(f'{name}: {kind}' for name, kind in self.dtypes)}]"

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(
            "A DataFrame lives on the driver, and cannot be used inside a task or a UDF. Use a join."
        )
