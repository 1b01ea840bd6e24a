"""The methods of DataFrame that keep its rows, or run jobs to give or show them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from pyspark import RDD, StorageLevel
from pyspark._runtime import gateway
from pyspark.errors import PySparkNotImplementedError, PySparkTypeError, PySparkValueError
from pyspark.sql import _values
from pyspark.sql.pandas import conversion
from pyspark.sql.row import Row

if TYPE_CHECKING:
    from pyspark.sql.dataframe import DataFrame


def _rows(frame: DataFrame, action: str) -> list[Row]:
    return _values.read_rows(frame.schema, *frame._ask("collect", action))


def persist(self: DataFrame, storageLevel: StorageLevel = StorageLevel.MEMORY_AND_DISK_DESER) -> DataFrame:
    """Keeps its partitions once an action has computed them."""
    self._ask("cache", vars(storageLevel))
    self.is_cached = True
    return self


def cache(self: DataFrame) -> DataFrame:
    return self.persist()


def unpersist(self: DataFrame, blocking: bool = False) -> DataFrame:
    self._ask("uncache")
    self.is_cached = False
    return self


def checkpoint(self: DataFrame, eager: bool = True) -> DataFrame:
    """Saves its rows in the checkpoint folder, and gives a DataFrame that starts from there."""
    return self._then("checkpoint", False, eager)


def localCheckpoint(self: DataFrame, eager: bool = True, storageLevel: StorageLevel | None = None) -> DataFrame:
    if storageLevel is not None:
        raise PySparkNotImplementedError("The storageLevel of localCheckpoint is not supported in Shuffleboard.")
    return self._then("checkpoint", True, eager)


def collect(self: DataFrame) -> list[Row]:
    """All the rows, on the driver."""
    return _rows(self, "collect")


def take(self: DataFrame, num: int) -> list[Row]:
    return _rows(self.limit(num), "take")


def head(self: DataFrame, n: int | None = None) -> Any:
    return next(iter(self.take(1)), None) if n is None else self.take(n)


def first(self: DataFrame) -> Any:
    return self.head()


def tail(self: DataFrame, num: int) -> list[Row]:
    return _values.read_rows(self.schema, *self._ask("tail", num))


def count(self: DataFrame) -> int:
    return self._ask("countRows")


def isEmpty(self: DataFrame) -> bool:
    return not self.take(1)


def isLocal(self: DataFrame) -> bool:
    return self._ask("isLocal")


def inputFiles(self: DataFrame) -> list[str]:
    return self._ask("inputFiles")


def toLocalIterator(self: DataFrame, prefetchPartitions: bool = False) -> Iterator[Row]:
    return iter(self.rdd.toLocalIterator())


def foreach(self: DataFrame, f: Callable[[Row], object]) -> None:
    self.rdd.foreach(f)


def foreachPartition(self: DataFrame, f: Callable[[Any], object]) -> None:
    self.rdd.foreachPartition(f)


def toJSON(self: DataFrame, use_unicode: bool = True) -> RDD[Any]:
    return self._then("asJson").rdd.map(lambda row: row[0] if use_unicode else row[0].encode())


def toPandas(self: DataFrame) -> Any:
    """All the rows, on the driver, as a pandas DataFrame."""
    return conversion.to_pandas(self)


def toArrow(self: DataFrame) -> Any:
    """All the rows, on the driver, as a pyarrow Table."""
    return conversion.to_arrow(self)


def show(self: DataFrame, n: int = 20, truncate: bool | int = True, vertical: bool = False) -> None:
    """Prints the first rows as a table. `truncate` is a width, or False for whole values."""
    print(self._ask("show", n, truncate if isinstance(truncate, bool) else int(truncate), vertical))


def printSchema(self: DataFrame, level: int | None = None) -> None:
    print(self.schema.treeString(level or 0))


def explain(self: DataFrame, extended: bool | str | None = None, mode: str | None = None) -> None:
    """Prints its plan. The modes are simple, extended, codegen, cost and formatted; True means extended."""
    if extended is not None and mode is not None:
        raise PySparkValueError("[CANNOT_SET_TOGETHER] extended and mode should not be set together.")
    asked = extended if mode is None else mode
    if not isinstance(asked, (bool, str, type(None))):
        kind = type(asked).__name__
        raise PySparkTypeError(f"[NOT_BOOL_OR_STR] Argument `extended` should be a bool or str, got {kind}.")
    print(self._ask("explain", asked if isinstance(asked, str) else "extended" if asked else "simple"))


def display(self: DataFrame) -> None:
    """Shows its first thousand rows as a table, as on Databricks."""
    if bundle := self._ask("bundle", None):
        gateway.emit("display", data=bundle)


def _repr_mimebundle_(self: DataFrame, **_: object) -> dict[str, Any]:
    """As in Jupyter, a DataFrame that ends a cell runs no job unless `spark.sql.repl.eagerEval` is on."""

    def eager(name: str) -> str:
        return self.sparkSession.conf.get(f"spark.sql.repl.eagerEval.{name}")

    if eager("enabled").lower() != "true":
        return {}
    rows = int(eager("maxNumRows"))
    return self._ask("bundle", {"fetched": rows, "printed": rows, "truncate": int(eager("truncate"))}) or {}


def __repr__(self: DataFrame) -> str:
    if table := self._repr_mimebundle_():
        return table["text/plain"] + "\n"
    return f"DataFrame[{', '.join(f'{name}: {kind}' for name, kind in self.dtypes)}]"
