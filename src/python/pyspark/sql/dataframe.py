"""The DataFrame class. The shared work is in src/sql/api, so a method only puts its arguments in one form."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from pyspark import RDD, StorageLevel
from pyspark._runtime import gateway, sources
from pyspark._runtime.calls import FrameCalls, checked_as
from pyspark._runtime.phrases import phrase
from pyspark._runtime.pickling import ship
from pyspark._runtime.wire import Handle
from pyspark._typing import Self
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkAttributeError, PySparkRuntimeError, PySparkValueError
from pyspark.sql import _actions, _engine, _statistics, _values, types
from pyspark.sql._engine import listed, spread
from pyspark.sql.column import Column, Syntax, of_column, of_value, parsed, require_column
from pyspark.sql.group import GroupedData
from pyspark.sql.observation import Observation
from pyspark.sql.pandas.functions import map_batches
from pyspark.sql.readwriter import DataFrameWriter
from pyspark.sql.row import Row

if TYPE_CHECKING:
    from pyspark.sql.streaming import DataStreamWriter


def _set_operation(operator: str, keeps_duplicates: bool) -> Callable[..., DataFrame]:
    return lambda self, other: self._derive("setOperation", other, operator=operator, keepsDuplicates=keeps_duplicates)


class DataFrame:
    """A table with named, typed columns. Like an RDD it is a recipe: only an action such as `show` runs a job."""

    # Where PySpark has it, for `type(df)`.
    __module__ = "pyspark.sql.classic.dataframe"

    persist = _actions.persist
    cache = _actions.cache
    unpersist = _actions.unpersist
    checkpoint = _actions.checkpoint
    localCheckpoint = _actions.localCheckpoint
    collect = _actions.collect
    take = _actions.take
    head = _actions.head
    first = _actions.first
    tail = _actions.tail
    count = _actions.count
    isEmpty = _actions.isEmpty
    isLocal = _actions.isLocal
    inputFiles = _actions.inputFiles
    toLocalIterator = _actions.toLocalIterator
    foreach = _actions.foreach
    foreachPartition = _actions.foreachPartition
    toJSON = _actions.toJSON
    toPandas = _actions.toPandas
    toArrow = _actions.toArrow
    show = _actions.show
    printSchema = _actions.printSchema
    explain = _actions.explain
    display = _actions.display
    _repr_mimebundle_ = _actions._repr_mimebundle_
    __repr__ = _actions.__repr__

    sample = _statistics.sample
    sampleBy = _statistics.sampleBy
    randomSplit = _statistics.randomSplit
    dropna = _statistics.dropna
    fillna = _statistics.fillna
    replace = _statistics.replace
    describe = _statistics.describe
    summary = _statistics.summary
    crosstab = _statistics.crosstab
    freqItems = _statistics.freqItems
    approxQuantile = _statistics.approxQuantile
    corr = _statistics.corr
    cov = _statistics.cov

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

    def _derive(self, kind: str, /, *others: DataFrame, **parts: object) -> Self:
        """Adds a node of src/sql/plan/query.ts."""
        return self._then("derive", kind, parts, [other._frame for other in others])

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

    def __getattr__(self, name: str) -> Column:
        if hasattr(type(self), name) or name.startswith("__") or name not in self.columns:
            raise PySparkAttributeError(f"[ATTRIBUTE_NOT_SUPPORTED] Attribute `{name}` is not supported.")
        return Column(self._ask("column", f"`{name}`"))

    def __dir__(self) -> list[str]:
        return sorted({*object.__dir__(self), *filter(str.isidentifier, self.columns)})

    def __reduce__(self) -> NoReturn:
        raise PySparkRuntimeError(phrase("frameInTask"))

    def __getitem__(self, item: Any) -> Any:
        if isinstance(item, str):
            return Column(self._ask("column", item))
        if isinstance(item, int):
            return Column(self._ask("columnAt", range(len(self.schema))[item]))
        return self.filter(item) if isinstance(item, Column) else self.select(item)

    def _columns(self, cols: tuple[Any, ...]) -> list[Syntax]:
        """A number is a position, from 1, and a negative one sorts downwards."""
        at = [
            (self[each - 1] if each > 0 else self[-each - 1].desc()) if type(each) is int else each
            for each in spread(cols)
        ]
        return list(map(of_column, at))

    def select(self, *cols: Any) -> Self:
        return self._derive("select", items=list(map(of_column, spread(cols))))

    def selectExpr(self, *expr: Any) -> Self:
        return self.select(*map(parsed, spread(expr)))

    def colRegex(self, colName: str) -> Column:
        return Column(self._ask("columnsMatching", colName))

    def filter(self, condition: Column | str) -> Self:
        """Keeps the rows where a condition holds. A string is read as SQL."""
        return self._derive(
            "filter", condition=require_column(parsed(condition) if isinstance(condition, str) else condition)
        )

    where = filter

    def withColumns(self, colsMap: dict[str, Column]) -> Self:
        return self._then("withColumns", [(name, require_column(column)) for name, column in colsMap.items()])

    def withColumn(self, colName: str, col: Column) -> Self:
        """Adds a column, or replaces the one of that name."""
        return self.withColumns({colName: col})

    def withColumnRenamed(self, existing: str, new: str) -> Self:
        return self._then("rename", existing, new)

    def withColumnsRenamed(self, colsMap: dict[str, str]) -> Self:
        return functools.reduce(lambda df, names: df.withColumnRenamed(*names), colsMap.items(), self)

    def withMetadata(self, columnName: str, metadata: dict[str, Any]) -> Self:
        return self._then("withMetadata", columnName, metadata)

    def drop(self, *cols: Any) -> Self:
        return self._then("drop", [each if isinstance(each, str) else require_column(each) for each in cols])

    def toDF(self, *cols: str) -> Self:
        return self._derive("alias", columns=cols)

    def to(self, schema: types.StructType) -> Self:
        return self._then("toSchema", schema._to_engine())

    def alias(self, alias: str) -> Self:
        return self._derive("alias", name=alias)

    def hint(self, name: str, *parameters: Any) -> Self:
        return self._derive("hint", name=name, args=list(map(of_column, spread(parameters))))

    def transform(self, func: Callable[..., DataFrame], *args: Any, **kwargs: Any) -> DataFrame:
        return func(self, *args, **kwargs)

    def groupBy(self, *cols: Any) -> GroupedData:
        return GroupedData(self, self._columns(cols))

    groupby = groupBy

    def rollup(self, *cols: Any) -> GroupedData:
        return GroupedData(self, keys := self._columns(cols), "Rollup", sets=_engine.call("rollupSets", len(keys)))

    def cube(self, *cols: Any) -> GroupedData:
        return GroupedData(self, keys := self._columns(cols), "Cube", sets=_engine.call("cubeSets", len(keys)))

    def groupingSets(self, groupingSets: Any, *cols: Any) -> GroupedData:
        keys, sets = self._columns(cols), [self._columns((each,)) for each in groupingSets]
        return GroupedData(self, keys, "GroupingSets", sets=_engine.call("groupingSets", sets, keys))

    def agg(self, *exprs: Any) -> DataFrame:
        return self.groupBy().agg(*exprs)

    def unpivot(self, ids: Any, values: Any, variableColumnName: str, valueColumnName: str) -> Self:
        columns = {"ids": self._columns((ids,)), "values": None if values is None else self._columns((values,))}
        return self._derive(
            "unpivot", **columns, nameColumn=variableColumnName, valueColumn=valueColumnName, keepsNulls=True
        )

    melt = unpivot

    def transpose(self, indexColumn: Any = None) -> Self:
        """Makes a column of each row, named by its value of `indexColumn` or of the first column."""
        return self._then("transpose", None if indexColumn is None else of_column(indexColumn))

    def observe(self, observation: Observation | str, *exprs: Column) -> Self:
        """Has the same rows. An action on it also computes these aggregates, for the observation."""
        if not exprs:
            raise PySparkValueError("[CANNOT_BE_EMPTY] At least one exprs must be specified.")
        own = observation if isinstance(observation, Observation) else Observation(observation)
        return self._derive("observe", observer=own._observer, items=list(map(require_column, exprs)))

    def join(self, other: DataFrame, on: Any = None, how: str | None = None) -> Self:
        """Joins on conditions, or on the names of columns that both sides have."""
        kind, parts = _engine.call("joinType", how or "inner"), listed(on)
        if not parts or isinstance(parts[0], str):
            return self._derive("join", other, type=kind, using=parts or None)
        return self._derive("join", other, type=kind, on=require_column(functools.reduce(lambda a, b: a & b, parts)))

    def lateralJoin(self, other: DataFrame, on: Column | None = None, how: str | None = None) -> Self:
        """Joins each row to the rows of `other`, which may use its columns with `outer()`."""
        condition = None if on is None else require_column(on)
        return self._derive("join", other, type=_engine.call("joinType", how or "inner"), on=condition, isLateral=True)

    def crossJoin(self, other: DataFrame) -> Self:
        return self.join(other, how="cross")

    def _sort(self, cols: tuple[Any, ...], ascending: Any, is_global: bool) -> Self:
        keys = self._columns(cols)
        if not keys:
            raise PySparkValueError("[CANNOT_BE_EMPTY] At least one column must be specified.")
        flags = ascending if isinstance(ascending, (list, tuple)) else [ascending] * len(keys)
        return self._derive(
            "sort",
            orders=[key if up else Column(key).desc()._syntax for key, up in zip(keys, flags, strict=False)],
            isGlobal=is_global,
        )

    def sort(self, *cols: Any, ascending: Any = True) -> Self:
        return self._sort(cols, ascending, True)

    orderBy = sort

    def sortWithinPartitions(self, *cols: Any, ascending: Any = True) -> Self:
        return self._sort(cols, ascending, False)

    def limit(self, num: int) -> Self:
        return self._derive("limit", limit=of_value(num))

    def offset(self, num: int) -> Self:
        return self._derive("limit", offset=of_value(num))

    def distinct(self) -> Self:
        return self.dropDuplicates()

    def dropDuplicates(self, subset: list[str] | None = None) -> Self:
        return self._then("dropDuplicates", listed(subset) or [])

    def dropDuplicatesWithinWatermark(self, subset: list[str] | None = None) -> Self:
        """Drops a stream's repeats that come within the watermark's delay of one another."""
        return self._then("dropDuplicatesWithinWatermark", listed(subset) or [])

    def withWatermark(self, eventTime: str, delayThreshold: str) -> Self:
        """Names a stream's event time, and how late a row may come, such as "10 minutes"."""
        return self._then("withWatermark", eventTime, delayThreshold)

    drop_duplicates = dropDuplicates
    union = unionAll = _set_operation("union", True)
    intersect, intersectAll = _set_operation("intersect", False), _set_operation("intersect", True)
    subtract, exceptAll = _set_operation("except", False), _set_operation("except", True)

    def unionByName(self, other: DataFrame, allowMissingColumns: bool = False) -> Self:
        return self._then("unionByName", other._frame, allowMissingColumns)

    def _repartition(self, how: str, first: Any, cols: tuple[Any, ...]) -> Self:
        count, keys = (first, cols) if isinstance(first, int) else (None, (first, *cols))
        return self._derive("repartition", how=how, partitions=count, keys=self._columns(keys))

    def repartition(self, numPartitions: Any, *cols: Any) -> Self:
        return self._repartition("shuffle", numPartitions, cols)

    def repartitionByRange(self, numPartitions: Any, *cols: Any) -> Self:
        return self._repartition("range", numPartitions, cols)

    def coalesce(self, numPartitions: int) -> Self:
        return self._repartition("coalesce", numPartitions, ())

    def mapInPandas(self, func: Callable[..., Any], schema: Any, barrier: bool = False, profile: Any = None) -> Self:
        """Gives each partition to a function as an iterator of pandas DataFrames. It yields others."""
        return map_batches("MapInPandas", self, func, schema, barrier, profile)

    def mapInArrow(self, func: Callable[..., Any], schema: Any, barrier: bool = False, profile: Any = None) -> Self:
        """As `mapInPandas`, with pyarrow's RecordBatches."""
        return map_batches("MapInArrow", self, func, schema, barrier, profile)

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

    def sameSemantics(self, other: DataFrame) -> bool:
        return self._ask("sameSemantics", other._frame)

    def semanticHash(self) -> int:
        return self._ask("semanticHash")

    def scalar(self) -> Column:
        """Its one value, for use in another DataFrame's expressions."""
        return Column(self._ask("subquery", "scalar"))

    def exists(self) -> Column:
        return Column(self._ask("subquery", "exists"))

    @property
    def isStreaming(self) -> bool:
        return self._ask("isStreaming")

    @property
    def writeStream(self) -> DataStreamWriter:
        from pyspark.sql.streaming import DataStreamWriter

        return DataStreamWriter(self)

    @property
    def na(self) -> DataFrameNaFunctions:
        return DataFrameNaFunctions(self)

    @property
    def stat(self) -> DataFrameStatFunctions:
        return DataFrameStatFunctions(self)


class DataFrameNaFunctions:
    """For missing values: `df.na`."""

    def __init__(self, df: DataFrame) -> None:
        self.drop, self.fill, self.replace = df.dropna, df.fillna, df.replace


class DataFrameStatFunctions:
    """For statistics: `df.stat`."""

    def __init__(self, df: DataFrame) -> None:
        self.approxQuantile, self.corr, self.cov = df.approxQuantile, df.corr, df.cov
        self.crosstab, self.freqItems, self.sampleBy = df.crosstab, df.freqItems, df.sampleBy


refuse_methods(
    DataFrame,
    """asTable executionInfo mergeInto
    metadataColumn pandas_api plot repartitionById writeTo""",
)
