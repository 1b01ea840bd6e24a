from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from pyspark import RDD, SparkConf, SparkContext
from pyspark._runtime.calls import SqlCalls, checked_as
from pyspark._runtime.phrases import phrase
from pyspark._runtime.pickling import ship
from pyspark._typing import Self
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, _inference, _values, types
from pyspark.sql._formatter import QueryFormatter
from pyspark.sql.catalog import Catalog
from pyspark.sql.column import of_value
from pyspark.sql.conf import RuntimeConfig
from pyspark.sql.dataframe import DataFrame
from pyspark.sql.pandas import conversion
from pyspark.sql.readwriter import DataFrameReader
from pyspark.sql.udf import UDFRegistration

if TYPE_CHECKING:
    from pyspark.sql.streaming import DataStreamReader, StreamingQueryManager

_LARGEST_BATCH = 1024
_ROWS_INFERRED = 100
_WITH_HIVE = ("spark.sql.catalogImplementation", "hive")
_session_ids = itertools.count(1)


class Builder:
    """Collects the settings of a session."""

    __qualname__ = "SparkSession.Builder"

    def __init__(self) -> None:
        self._options: dict[str, str] = {}

    def config(
        self,
        key: str | None = None,
        value: object = None,
        conf: SparkConf | None = None,
        *,
        map: dict[str, Any] | None = None,
    ) -> Self:
        """Sets one property, or all those of a SparkConf or a dict."""
        for name, each in conf.getAll() if conf is not None else (map or {key: value}).items():
            self._options[str(name)] = _engine.as_text(each)
        return self

    def master(self, master: str) -> Self:
        return self.config("spark.master", master)

    def appName(self, name: str) -> Self:
        return self.config("spark.app.name", name)

    def enableHiveSupport(self) -> Self:
        """Allows `STORED AS`. Tables still last only until the run ends."""
        return self.config(*_WITH_HIVE)

    def getOrCreate(self) -> SparkSession:
        """The session of the running SparkContext, or of a new one."""
        running = SparkContext._active_spark_context
        context = SparkContext.getOrCreate(SparkConf().setAll(list(self._options.items())))
        session = SparkSession.getActiveSession() or SparkSession(context)
        # A new context has the settings already, and a program that only uses that need not load the SQL engine.
        for key, value in self._options.items():
            if running and (key.startswith("spark.sql.") or not key.startswith("spark.")):
                session.conf.set(key, value)
        return session


class _NewBuilder:
    def __get__(self, instance: object, owner: type) -> Builder:
        return Builder()


def _infer_schema(rows: list[Any], names: list[str]) -> types.StructType:
    if not rows:
        raise PySparkValueError(phrase("emptyData"))
    schema = _inference.infer_rows(rows, names)
    if "NullType()" in repr(schema):
        raise PySparkValueError(phrase("onlyNone"))
    if len(names) > len(schema):
        raise PySparkValueError(phrase("wrongNameCount", len(names), len(schema)))
    return schema


def _schemas(given: Any, sample: Callable[[], list[Any]]) -> tuple[types.StructType, types.DataType]:
    """The DataFrame's schema, and the type of each item of its data."""
    if isinstance(kind := types.as_type(given), types.StructType):
        return kind, kind
    if isinstance(kind, types.DataType):
        return types.StructType([types.StructField("value", kind)]), kind
    names: list[str] = list(() if given is None else given)
    inferred = _infer_schema(sample(), names)
    renamed = [types.StructField(name, field.dataType) for name, field in zip(names, inferred, strict=False)]
    return types.StructType(renamed + inferred.fields[len(names) :]), inferred


def _sampled_rows(rdd: RDD[Any], ratio: float | None) -> list[Any]:
    """Rows that have between them the types of that share of the RDD, or without one those of its first rows."""
    if ratio is not None:
        return (rdd if ratio >= 0.99 else rdd.sample(False, float(ratio))).mapPartitions(_inference.typical).collect()
    rows = rdd.take(_ROWS_INFERRED)
    for count in range(1, len(rows)):
        if "NullType()" not in repr(_inference.infer_rows(rows[:count])):
            return rows[:count]
    return rows


class SparkSession:
    """The way in to DataFrames. Every program has one ready, as `spark`."""

    builder = _NewBuilder()
    Builder = Builder
    _active: ClassVar[SparkSession | None] = None

    def __init__(self, sparkContext: SparkContext) -> None:
        self._attach(sparkContext, 0)
        SparkSession._active = self

    def _attach(self, sparkContext: SparkContext, session_id: int) -> None:
        self._id = session_id
        self.sparkContext = self._sc = sparkContext
        self.version = sparkContext.version
        self.conf = RuntimeConfig(session_id)
        self.catalog = Catalog(self)
        self.udf = UDFRegistration(session_id)

    @property
    def readStream(self) -> DataStreamReader:
        from pyspark.sql.streaming import DataStreamReader

        return DataStreamReader(self)

    @functools.cached_property
    def streams(self) -> StreamingQueryManager:
        from pyspark.sql.streaming import StreamingQueryManager

        return StreamingQueryManager(self._id)

    def newSession(self) -> SparkSession:
        """A session with its own settings, views and functions. It shares tables, global views and the cache."""
        session = SparkSession.__new__(SparkSession)
        session._attach(self.sparkContext, next(_session_ids))
        return session

    @classmethod
    def getActiveSession(cls) -> SparkSession | None:
        session = SparkSession._active
        return session if session and session.sparkContext is SparkContext._active_spark_context else None

    @classmethod
    def active(cls) -> SparkSession:
        return cls.builder.getOrCreate()

    @checked_as(SqlCalls)
    def _open(self, name: Any, *args: Any) -> DataFrame:
        return DataFrame(_engine.call(name, *args), self)

    @property
    def read(self) -> DataFrameReader:
        return DataFrameReader(self)

    def createDataFrame(
        self, data: Any, schema: Any = None, samplingRatio: float | None = None, verifySchema: bool = True
    ) -> DataFrame:
        """From a list, an RDD, or pandas, numpy or Arrow. The schema is a StructType, text like "id int", or names."""
        if isinstance(data, DataFrame):
            raise PySparkTypeError("[INVALID_TYPE] Argument `data` should not be a DataFrame.")
        if isinstance(data, RDD):
            struct, kind = _schemas(schema, lambda: _sampled_rows(data, samplingRatio))
            # Inference sees only the first rows, and as in PySpark a later value of another type becomes NULL.
            write = _values.writer(kind, is_strict=verifySchema and isinstance(schema, (str, types.DataType)))
            convert = write if isinstance(kind, types.StructType) else lambda value: [write(value)]
            return self._open("fromRdd", self._id, struct._to_engine(), data._frozen_node(), ship(convert))
        if type(data).__name__ in ("ndarray", "Table") or hasattr(data, "itertuples"):
            return conversion.create_frame(self, data, schema, verifySchema)
        rows = list(data)
        struct, kind = _schemas(schema, lambda: rows)
        is_rows = isinstance(kind, types.StructType)
        columns = _values.write_rows(rows, kind, verifySchema) if is_rows else [_values.write_column(rows, kind)]
        # The partitions are those that `parallelize` would make.
        slices = self.sparkContext.defaultParallelism
        size = max(1, min(len(rows) // slices, _LARGEST_BATCH))
        starts = [at * -(-len(rows) // size) // slices * size for at in range(slices)]
        return self._open("fromRows", self._id, struct._to_engine(), columns, len(rows), starts)

    def range(self, start: int, end: int | None = None, step: int = 1, numPartitions: int | None = None) -> DataFrame:
        """A column `id` of the numbers of Python's `range`."""
        first, last = (0, start) if end is None else (start, end)
        return self._open(
            "range", self._id, int(first), int(last), int(step), numPartitions or self._sc.defaultParallelism
        )

    def sql(self, sqlQuery: str, args: dict[str, Any] | list[Any] | None = None, **kwargs: Any) -> DataFrame:
        """`args` gives the values of `:name` or `?` markers, and `kwargs` those of `{name}`, DataFrames included."""
        values = {str(key): value for key, value in (args.items() if isinstance(args, dict) else enumerate(args or ()))}
        formatter = QueryFormatter()
        try:
            text = formatter.vformat(sqlQuery, (), kwargs) if kwargs else sqlQuery
            return self._open("sql", self._id, text, {key: of_value(value) for key, value in values.items()})
        finally:
            for view in formatter.views.values():
                self.catalog.dropTempView(view)

    def table(self, tableName: str) -> DataFrame:
        return self._open("table", self._id, tableName)

    def stop(self) -> None:
        """Stops the SparkContext."""
        self.sparkContext.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


class SQLContext(SparkSession):
    """What older programs use in place of a SparkSession."""

    def __init__(self, sparkContext: SparkContext) -> None:
        self.sparkSession = SparkSession.getActiveSession() or SparkSession(sparkContext)
        vars(self).update(vars(self.sparkSession))
        self.setConf, self.getConf = self.conf.set, self.conf.get
        self.cacheTable, self.uncacheTable = self.catalog.cacheTable, self.catalog.uncacheTable
        self.createExternalTable = self.catalog.createExternalTable
        self.dropTempTable, self.registerFunction = self.catalog.dropTempView, self.udf.register

    @classmethod
    def getOrCreate(cls, sc: SparkContext) -> Self:
        return cls(sc)

    def registerDataFrameAsTable(self, df: DataFrame, tableName: str) -> None:
        df.createOrReplaceTempView(tableName)

    def clearCache(self) -> None:
        self.catalog.clearCache()

    def tables(self, dbName: str | None = None) -> DataFrame:
        return self.sql(f"SHOW TABLES IN {dbName or self.catalog.currentDatabase()}")

    def tableNames(self, dbName: str | None = None) -> list[str]:
        return [table.name for table in self.catalog.listTables(dbName)]


class HiveContext(SQLContext):
    """A SQLContext that allows `STORED AS`."""

    def __init__(self, sparkContext: SparkContext) -> None:
        super().__init__(sparkContext)
        self.conf.set(*_WITH_HIVE)


refuse_methods(Builder, "create remote")
refuse_methods(
    SparkSession,
    """addArtifact addArtifacts addTag clearProgressHandlers clearTags client copyFromLocalToFs dataSource getTags
    interruptAll interruptOperation interruptTag profile registerProgressHandler
    removeProgressHandler removeTag tvf udtf""",
)
refuse_methods(SQLContext, "registerJavaFunction")
