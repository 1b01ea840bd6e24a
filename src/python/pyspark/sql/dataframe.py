from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from pyspark._typing import Self
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, types
from pyspark.sql._actions import Actions
from pyspark.sql._engine import spread
from pyspark.sql.column import Column, Syntax, of_column, of_value, parsed, require_column
from pyspark.sql.group import GroupedData
from pyspark.sql.observation import Observation

_NO_VALUE: Any = object()


def _set_operation(operator: str, keeps_duplicates: bool) -> Callable[..., DataFrame]:
    return lambda self, other: self._derive("setOperation", other, operator=operator, keepsDuplicates=keeps_duplicates)


def _listed(given: Any) -> Any:
    return given if given is None else spread([given])


class DataFrame(Actions):
    """A table with named, typed columns. Like an RDD it is a recipe: only an action such as `show` runs a job."""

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
        return GroupedData(self, keys := self._columns(cols), _engine.call("rollupSets", len(keys)))

    def cube(self, *cols: Any) -> GroupedData:
        return GroupedData(self, keys := self._columns(cols), _engine.call("cubeSets", len(keys)))

    def groupingSets(self, groupingSets: Any, *cols: Any) -> GroupedData:
        keys, sets = self._columns(cols), [self._columns((each,)) for each in groupingSets]
        return GroupedData(self, keys, _engine.call("groupingSets", sets, keys))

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
        kind, parts = _engine.call("joinType", how or "inner"), _listed(on)
        if not parts or isinstance(parts[0], str):
            return self._derive("join", other, type=kind, using=parts or None)
        return self._derive("join", other, type=kind, on=require_column(functools.reduce(lambda a, b: a & b, parts)))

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

    def offset(self, num: int) -> Self:
        return self._derive("limit", offset=of_value(num))

    def distinct(self) -> Self:
        return self._derive("distinct")

    def dropDuplicates(self, subset: list[str] | None = None) -> Self:
        return self._then("dropDuplicates", _listed(subset) or [])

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

    def sample(self, withReplacement: Any = None, fraction: Any = None, seed: int | None = None) -> Self:
        if isinstance(withReplacement, float):
            withReplacement, fraction, seed = False, withReplacement, seed if fraction is None else fraction
        if not isinstance(fraction, float):
            raise PySparkTypeError(
                f"[NOT_BOOL_OR_FLOAT_OR_INT] sample needs a fraction from 0.0 to 1.0, not {fraction!r}."
            )
        return self._then("sample", bool(withReplacement), fraction, seed)

    def sampleBy(self, col: Any, fractions: dict[Any, float], seed: int | None = None) -> Self:
        chances = [(of_value(value), chance) for value, chance in fractions.items()]
        return self._then("sampleBy", of_column(col), chances, seed)

    def randomSplit(self, weights: list[float], seed: int | None = None) -> list[Self]:
        return [type(self)(frame, self.sparkSession) for frame in self._ask("randomSplit", weights, seed)]

    def dropna(self, how: str = "any", thresh: int | None = None, subset: Any = None) -> Self:
        if how not in ("any", "all"):
            raise PySparkValueError(f"[VALUE_NOT_ANY_OR_ALL] Value for `how` must be 'any' or 'all', got '{how}'.")
        return self._then("dropMissing", how if thresh is None else thresh, _listed(subset))

    def fillna(self, value: Any, subset: Any = None) -> Self:
        filler = (
            [(name, of_value(each)) for name, each in value.items()] if isinstance(value, dict) else of_value(value)
        )
        return self._then("fillMissing", filler, _listed(subset))

    def replace(self, to_replace: Any, value: Any = _NO_VALUE, subset: Any = None) -> Self:
        if not isinstance(to_replace, dict):
            if value is _NO_VALUE:
                raise PySparkTypeError(
                    "[ARGUMENT_REQUIRED] Argument `value` is required when `to_replace` is not a dict."
                )
            olds = spread([to_replace])
            to_replace = dict(
                zip(olds, value if isinstance(value, (list, tuple)) else [value] * len(olds), strict=True)
            )
        return self._then("replaceValues", [list(map(of_value, pair)) for pair in to_replace.items()], _listed(subset))

    def describe(self, *cols: Any) -> Self:
        return self._then("describe", spread(cols))

    def summary(self, *statistics: Any) -> Self:
        return self._then("summary", spread(statistics))

    def crosstab(self, col1: str, col2: str) -> Self:
        return self._then("crosstab", col1, col2)

    def freqItems(self, cols: Any, support: float | None = None) -> Self:
        """For each column, the values in at least a share of the rows."""
        return self._then("frequentItems", list(cols), support or 0.01)

    def approxQuantile(self, col: Any, probabilities: Any, relativeError: float) -> list[Any]:
        """The quantiles are exact, whatever error is allowed."""
        found = [list(map(float, each)) for each in self._ask("quantiles", spread([col]), list(probabilities))]
        return found[0] if isinstance(col, str) else found

    def corr(self, col1: str, col2: str, method: str | None = None) -> float:
        if method not in (None, "pearson"):
            raise PySparkValueError("[VALUE_NOT_PEARSON] Only the 'pearson' correlation is supported.")
        return float(self._ask("ofPair", "corr", [col1, col2]))

    def cov(self, col1: str, col2: str) -> float:
        return float(self._ask("ofPair", "cov", [col1, col2]))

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
    """asTable dropDuplicatesWithinWatermark executionInfo lateralJoin mergeInto
    metadataColumn pandas_api plot repartitionById withWatermark writeStream writeTo""",
)
