import bisect
import functools
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from pyspark._typing import T
from pyspark.core.rdd_actions import Actions, merge_results
from pyspark.statcounter import StatCounter


class BoundedFloat(float):
    """An estimate and its bounds. Every job here runs to its end, so the bounds are the value itself."""

    confidence = 1.0

    @property
    def low(self) -> float:
        return float(self)

    high = low


class Summaries(Actions[T]):
    """Actions on numbers."""

    def sum(self) -> Any:
        """The total of the records."""
        return functools.reduce(operator.add, self._on_all("sum", sum), 0)

    def max(self, key: Callable[[T], Any] | None = None) -> T:
        """The largest record."""
        return self._reduce("max", functools.partial(max, key=key) if key else max)

    def min(self, key: Callable[[T], Any] | None = None) -> T:
        """The smallest record."""
        return self._reduce("min", functools.partial(min, key=key) if key else min)

    def stats(self) -> StatCounter:
        """The count, mean, deviation and extremes, from one job."""
        return self._stats("stats")

    def _stats(self, operation: str) -> StatCounter:
        return merge_results(StatCounter.mergeStats, self._on_all(operation, StatCounter))

    def mean(self) -> float:
        """The average."""
        return self._stats("mean").mean()

    def variance(self) -> float:
        """The population's variance."""
        return self._stats("variance").variance()

    def stdev(self) -> float:
        """The population's standard deviation."""
        return self._stats("stdev").stdev()

    def sampleVariance(self) -> float:
        """The variance, dividing by N - 1."""
        return self._stats("sampleVariance").sampleVariance()

    def sampleStdev(self) -> float:
        """The standard deviation, dividing by N - 1."""
        return self._stats("sampleStdev").sampleStdev()

    def countApprox(self, timeout: int, confidence: float = 0.95) -> int:
        """The exact count: the job is not cut short."""
        return self._count("countApprox")

    def sumApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        """The exact sum: the job is not cut short."""
        return BoundedFloat(sum(self._on_all("sumApprox", sum)))

    def meanApprox(self, timeout: int, confidence: float = 0.95) -> BoundedFloat:
        """The exact mean: the job is not cut short."""
        return BoundedFloat(self._stats("meanApprox").mean())

    def countApproxDistinct(self, relativeSD: float = 0.05) -> int:
        """How many different records there are, with no shuffle. Spark estimates this; here it is exact."""
        if relativeSD < 0.000017:
            raise ValueError("relativeSD should be greater than 0.000017")
        return len(set().union(*self._on_all("countApproxDistinct", set)))

    def histogram(self, buckets: int | Sequence[Any]) -> tuple[Sequence[Any], list[int]]:
        """The edges of some buckets, given or evenly spaced, and the count in each. The last includes its end."""
        if isinstance(buckets, int):
            if buckets < 1:
                raise ValueError("number of buckets must be >= 1")
            extremes = [each for found in self._on_all("histogram", _extremes) for each in found]
            if not extremes:
                raise ValueError("can not generate buckets from empty RDD")
            low, high = min(extremes), max(extremes)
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
    return [min(kept), max(kept)] if kept else []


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
    return (edges[-1] - edges[0]) / len(widths) if max(widths) - min(widths) < 1e-10 else None


def _count_buckets(edges: Sequence[Any], width: float | None, values: Iterable[Any]) -> list[int]:
    counts = [0] * (len(edges) - 1)
    for value in filter(_is_comparable, values):
        if edges[0] <= value <= edges[-1]:
            bucket = int((value - edges[0]) / width) if width else bisect.bisect_right(edges, value) - 1
            counts[min(bucket, len(counts) - 1)] += 1
    return counts
