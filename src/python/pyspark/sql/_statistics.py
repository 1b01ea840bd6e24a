"""The methods of DataFrame for samples, missing values and statistics."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyspark._runtime.phrases import phrase
from pyspark.errors import PySparkTypeError, PySparkValueError
from pyspark.sql._engine import listed, spread
from pyspark.sql.column import of_column, of_value

if TYPE_CHECKING:
    from pyspark.sql.dataframe import DataFrame

_NO_VALUE: Any = object()


def sample(self: DataFrame, withReplacement: Any = None, fraction: Any = None, seed: int | None = None) -> DataFrame:
    if isinstance(withReplacement, float):
        withReplacement, fraction, seed = False, withReplacement, seed if fraction is None else fraction
    if not isinstance(fraction, float):
        raise PySparkTypeError(phrase("sampleFraction", repr(fraction)))
    return self._then("sample", bool(withReplacement), fraction, seed)


def sampleBy(self: DataFrame, col: Any, fractions: dict[Any, float], seed: int | None = None) -> DataFrame:
    chances = [(of_value(value), chance) for value, chance in fractions.items()]
    return self._then("sampleBy", of_column(col), chances, seed)


def randomSplit(self: DataFrame, weights: list[float], seed: int | None = None) -> list[DataFrame]:
    return [type(self)(frame, self.sparkSession) for frame in self._ask("randomSplit", weights, seed)]


def dropna(self: DataFrame, how: str = "any", thresh: int | None = None, subset: Any = None) -> DataFrame:
    if how not in ("any", "all"):
        raise PySparkValueError(f"[VALUE_NOT_ANY_OR_ALL] Value for `how` must be 'any' or 'all', got '{how}'.")
    return self._then("dropMissing", how if thresh is None else thresh, listed(subset))


def fillna(self: DataFrame, value: Any, subset: Any = None) -> DataFrame:
    filler = [(name, of_value(each)) for name, each in value.items()] if isinstance(value, dict) else of_value(value)
    return self._then("fillMissing", filler, listed(subset))


def replace(self: DataFrame, to_replace: Any, value: Any = _NO_VALUE, subset: Any = None) -> DataFrame:
    if not isinstance(to_replace, dict):
        if value is _NO_VALUE:
            raise PySparkTypeError("[ARGUMENT_REQUIRED] Argument `value` is required when `to_replace` is not a dict.")
        olds = spread([to_replace])
        to_replace = dict(zip(olds, value if isinstance(value, (list, tuple)) else [value] * len(olds), strict=True))
    return self._then("replaceValues", [list(map(of_value, pair)) for pair in to_replace.items()], listed(subset))


def describe(self: DataFrame, *cols: Any) -> DataFrame:
    return self._then("describe", spread(cols))


def summary(self: DataFrame, *statistics: Any) -> DataFrame:
    return self._then("summary", spread(statistics))


def crosstab(self: DataFrame, col1: str, col2: str) -> DataFrame:
    return self._then("crosstab", col1, col2)


def freqItems(self: DataFrame, cols: Any, support: float | None = None) -> DataFrame:
    """For each column, the values in at least a share of the rows."""
    return self._then("frequentItems", list(cols), support or 0.01)


def approxQuantile(self: DataFrame, col: Any, probabilities: Any, relativeError: float) -> list[Any]:
    """The quantiles are exact, whatever error is allowed."""
    found = [list(map(float, each)) for each in self._ask("quantiles", spread([col]), list(probabilities))]
    return found[0] if isinstance(col, str) else found


def corr(self: DataFrame, col1: str, col2: str, method: str | None = None) -> float:
    if method not in (None, "pearson"):
        raise PySparkValueError("[VALUE_NOT_PEARSON] Only the 'pearson' correlation is supported.")
    return float(self._ask("ofPair", "corr", [col1, col2]))


def cov(self: DataFrame, col1: str, col2: str) -> float:
    return float(self._ask("ofPair", "cov", [col1, col2]))
