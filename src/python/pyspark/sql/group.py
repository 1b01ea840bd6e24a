from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from pyspark._runtime.phrases import phrase
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import AnalysisException, PySparkTypeError
from pyspark.sql import _engine
from pyspark.sql._map_order import in_map_order
from pyspark.sql.column import Syntax, of_column, of_value, require_column
from pyspark.sql.pandas.functions import PandasUDFType, map_tables

if TYPE_CHECKING:
    from pyspark.sql.dataframe import DataFrame


def _of_numbers(function: str) -> Callable[..., DataFrame]:
    def aggregate(self: GroupedData, *cols: str) -> DataFrame:
        return self._df._then("aggregateNumbers", self._groups, function, list(map(of_column, cols)))

    return aggregate


def _abridged(items: list[str]) -> str:
    more = len(items) - 2
    return f"[{', '.join(items[:2])}{f' ... {more} more field' * (more > 0)}{'s' * (more > 1)}]"


class GroupedData:
    """A DataFrame's groups, waiting for aggregates."""

    def __init__(self, df: Any, keys: list[Syntax], kind: str = "GroupBy", **parts: Any) -> None:
        """`parts` are the rest of a `Groups` of src/sql/api/groups.ts."""
        self._df = df
        self._kind = kind
        self._groups: Any = {"keys": keys} | parts

    def __repr__(self) -> str:
        keys = _abridged([_engine.call("text", key) for key in self._groups["keys"]])
        fields = _abridged([f"{name}: {kind}" for name, kind in self._df.dtypes])
        return f"GroupedData[grouping expressions: {keys}, value: {fields}, type: {self._kind}]"

    def agg(self, *exprs: Any) -> DataFrame:
        """Takes aggregate columns, or a dict from column names to function names, whose order Spark does not keep."""
        if len(exprs) == 1 and isinstance(exprs[0], dict):
            pairs = [(name, exprs[0][name]) for name in in_map_order(exprs[0])]
            return self._df._then("aggregateByNames", self._groups, pairs)
        return self._df._then("aggregateGroups", self._groups, list(map(require_column, exprs)))

    def count(self) -> DataFrame:
        """The number of rows in each group."""
        return self._df._then("countGroups", self._groups)

    sum, avg, min, max = map(_of_numbers, ("sum", "avg", "min", "max"))
    mean = avg

    def pivot(self, pivot_col: str, values: list[Any] | None = None) -> GroupedData:
        """Makes a column of each value. Without `values`, a job finds them."""
        column = of_column(pivot_col)
        found = _engine.call("pivotValues", self._df._frame, column) if values is None else list(map(of_value, values))
        groups = self._groups | {"pivot": {"column": column, "values": found}}
        return GroupedData(self._df, kind="Pivot", **groups)

    def applyInPandas(self, func: Callable[..., Any], schema: Any) -> DataFrame:
        """Gives a function each group as a pandas DataFrame, after its key if it takes one. It returns another."""
        return _map_groups("FlatMapGroupsInPandas", [self], func, schema)

    def applyInArrow(self, func: Callable[..., Any], schema: Any) -> DataFrame:
        """As `applyInPandas`, with pyarrow's Tables."""
        return _map_groups("FlatMapGroupsInArrow", [self], func, schema)

    def applyInPandasWithState(
        self, func: Callable[..., Any], outputStructType: Any, stateStructType: Any, outputMode: str, timeoutConf: str
    ) -> DataFrame:
        """In each batch of a stream, gives a function a key, its rows and its state. It yields pandas DataFrames."""
        from pyspark.sql.streaming.state import apply_with_state

        (keys,) = _keys_of([self])
        return apply_with_state(self._df, keys, func, outputStructType, stateStructType, outputMode, timeoutConf)

    def apply(self, udf: Any) -> DataFrame:
        """The older form of `applyInPandas`."""
        if getattr(udf, "evalType", None) != PandasUDFType.GROUPED_MAP:
            raise PySparkTypeError("[INVALID_UDF_EVAL_TYPE] The argument must be a pandas_udf of type GROUPED_MAP.")
        return self.applyInPandas(udf.func, udf.returnType)

    def cogroup(self, other: GroupedData) -> PandasCogroupedOps:
        """Pairs each group with the other's that has the same key."""
        return PandasCogroupedOps(self, other)


class PandasCogroupedOps:
    """The groups of two DataFrames, waiting for a function of both."""

    def __init__(self, gd1: GroupedData, gd2: GroupedData) -> None:
        self._sides = [gd1, gd2]

    def applyInPandas(self, func: Callable[..., Any], schema: Any) -> DataFrame:
        """Gives a function both groups as pandas DataFrames, after their key if it takes one. It returns another."""
        return _map_groups("FlatMapCoGroupsInPandas", self._sides, func, schema)

    def applyInArrow(self, func: Callable[..., Any], schema: Any) -> DataFrame:
        """As `applyInPandas`, with pyarrow's Tables."""
        return _map_groups("FlatMapCoGroupsInArrow", self._sides, func, schema)


def _keys_of(sides: list[GroupedData]) -> list[list[Syntax]]:
    if any(side._groups.keys() != {"keys"} for side in sides):
        raise AnalysisException(phrase("needsPlainGroups"))
    return [side._groups["keys"] for side in sides]


def _map_groups(operator: str, sides: list[GroupedData], function: Callable[..., Any], schema: Any) -> DataFrame:
    return map_tables(operator, [side._df for side in sides], _keys_of(sides), function, schema)


refuse_methods(
    GroupedData,
    "transformWithState transformWithStateInPandas",
)
