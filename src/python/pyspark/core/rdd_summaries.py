"""Actions on numbers."""

from __future__ import annotations

import builtins
import bisect
import functools
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from pyspark._typing import T
from pyspark.core.rdd_actions import merge_results
from pyspark.statcounter import StatCounter

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD


class BoundedFloat(float):
    """An estimate and its bounds. Every job here runs to its end, so the bounds are the value itself."""

    confidence = 1.0

    @property
    def low(self) -> float:
        return float(self)

    high = low


def sum(self: RDD[T]) -> Any:
    """The total of the records."""
    return functools.reduce(operator.add, self._on_all("sum", builtins.sum), 0)


def max(self: RDD[T], key: Callable[[T], Any] | None = None) -> T:
    """The largest record."""
    return self._reduce("max", functools.partial(builtins.max, key=key) if key else builtins.max)


def min(self: RDD[T], key: Callable[[T], Any] | None = None) -> T:
    """The smallest record."""
    return self._reduce("min", functools.partial(builtins.min, key=key) if key else builtins.min)


def stats(self: RDD[T]) -> StatCounter:
    """The count, mean, deviation and extremes, from one job."""
    return _stats(self, "stats")


def _stats(self: RDD[T], operation: str) -> StatCounter:
    return merge_results(StatCounter.mergeStats, self._on_all(operation, StatCounter))


def mean(self: RDD[T]) -> float:
    """The average."""
    return _stats(self, "mean").mean()


def variance(self: RDD[T]) -> float:
    """The population's variance."""
    return _stats(self, "variance").variance()


def stdev(self: RDD[T]) -> float:
    """The population's standard deviation."""
    return _stats(self, "stdev").stdev()


def sampleVariance(self: RDD[T]) -> float:
    """The variance, dividing by N - 1."""
    return _stats(self, "sampleVariance").sampleVariance()


def sampleStdev(self: RDD[T]) -> float:
    """The standard deviation, dividing by N - 1."""
    return _stats(self, "sampleStdev").sampleStdev()


def countApprox(self: RDD[T], timeout: int, confidence: float = 0.95) -> int:
    """The exact count: the job is not cut short."""
    return self._count("countApprox")


def sumApprox(self: RDD[T], timeout: int, confidence: float = 0.95) -> BoundedFloat:
    """The exact sum: the job is not cut short."""
    return BoundedFloat(builtins.sum(self._on_all("sumApprox", builtins.sum)))


def meanApprox(self: RDD[T], timeout: int, confidence: float = 0.95) -> BoundedFloat:
    """The exact mean: the job is not cut short."""
    return BoundedFloat(_stats(self, "meanApprox").mean())


def countApproxDistinct(self: RDD[T], relativeSD: float = 0.05) -> int:
    """How many different records there are, with no shuffle. Spark estimates this; here it is exact."""
    if relativeSD < 0.000017:
        raise ValueError("relativeSD should be greater than 0.000017")
    return len(set().union(*self._on_all("countApproxDistinct", set)))


def histogram(self: RDD[T], buckets: int | Sequence[Any]) -> tuple[Sequence[Any], list[int]]:
    """The edges of some buckets, given or evenly spaced, and the count in each. The last includes its end."""
    if isinstance(buckets, int):
        if buckets < 1:
            raise ValueError("number of buckets must be >= 1")
        extremes = [each for found in self._on_all("histogram", _extremes) for each in found]
        if not extremes:
            raise ValueError("can not generate buckets from empty RDD")
        low, high = builtins.min(extremes), builtins.max(extremes)
        edges, width = ([low, high], None) if low == high or buckets == 1 else _even_edges(low, high, buckets)
    elif isinstance(buckets, (list, tuple)):
        edges, width = buckets, _common_width(buckets)
    else:
        raise TypeError("buckets should be a list or tuple or number(int or long)")
    counts = self._on_all("histogram", functools.partial(_count_buckets, edges, width))
    return edges, merge_results(lambda a, b: list(map(operator.add, a, b)), counts)


def _is_comparable(value: Any) -> bool:
    return value is not None and not (isinstance(value, float) and math.isnan(value))


def _extremes(values: Iterable[Any]) -> list[Any]:
    kept = list(filter(_is_comparable, values))
    return [builtins.min(kept), builtins.max(kept)] if kept else []


def _even_edges(low: Any, high: Any, count: int) -> tuple[list[Any], float]:
    if isinstance(low, str):
        raise TypeError("Can not generate buckets with non-number in RDD")
    width = (high - low) / count
    if math.isinf(width):
        raise ValueError("Can not generate buckets with infinite value")
    if int(width) * count == high - low:
        width = int(width)
    return [at * width + low for at in range(count)] + [high], width


def _common_width(edges: Sequence[Any]) -> float | None:
    """Checks the edges, and gives the buckets' width if they all have the same."""
    if len(edges) < 2:
        raise ValueError("buckets should have more than one value")
    if not all(map(_is_comparable, edges)):
        raise ValueError("can not have None or NaN in buckets")
    if any(a >= b for a, b in pairwise(edges)):
        raise ValueError("buckets should be sorted and should not contain duplicated values")
    if not all(isinstance(edge, (int, float)) for edge in edges):
        return None
    widths = [b - a for a, b in pairwise(edges)]
    return (edges[-1] - edges[0]) / len(widths) if builtins.max(widths) - builtins.min(widths) < 1e-10 else None


def _count_buckets(edges: Sequence[Any], width: float | None, values: Iterable[Any]) -> list[int]:
    counts = [0] * (len(edges) - 1)
    for value in filter(_is_comparable, values):
        if edges[0] <= value <= edges[-1]:
            bucket = int((value - edges[0]) / width) if width else bisect.bisect_right(edges, value) - 1
            counts[builtins.min(bucket, len(counts) - 1)] += 1
    return counts
