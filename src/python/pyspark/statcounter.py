from __future__ import annotations

import copy
import math
from collections.abc import Iterable
from typing import Any

from pyspark._typing import Self


def _extreme(name: str, a: Any, b: Any) -> Any:
    """Arrays are compared element by element. Whole numbers become floats, as they do where PySpark has numpy."""
    if getattr(b, "ndim", 0):
        return getattr(b.__array_namespace__(), f"{name}imum")(a, b)
    return float(max(a, b) if name == "max" else min(a, b))


def _root(value: Any) -> float:
    return value**0.5 if getattr(value, "ndim", 0) else math.sqrt(value)


class StatCounter:
    """The count, mean, variance and extremes of some numbers, gathered in one pass by Welford's method."""

    def __init__(self, values: Iterable[float] | None = None) -> None:
        self.n = 0
        self.mu = 0.0
        self.m2 = 0.0
        self.maxValue = -math.inf
        self.minValue = math.inf
        for value in () if values is None else values:
            self.merge(value)

    def merge(self, value: float) -> Self:
        """Adds a number."""
        self.n += 1
        deviation = value - self.mu
        self.mu += deviation / self.n
        self.m2 += deviation * (value - self.mu)
        self._widen(value, value)
        return self

    def mergeStats(self, other: StatCounter) -> Self:
        """Adds all that another counter has seen."""
        if not isinstance(other, StatCounter):
            raise TypeError(f"Can only merge StatCounter but got {type(other)}")
        if self.n == 0:
            vars(self).update(vars(other))
        elif other.n > 0:
            total, gap = self.n + other.n, other.mu - self.mu
            self.m2 += other.m2 + gap * gap * self.n * other.n / total
            self.mu = self._joint_mean(other, gap, total)
            self.n = total
            self._widen(other.minValue, other.maxValue)
        return self

    def _joint_mean(self, other: StatCounter, gap: float, total: int) -> float:
        """Starts from the much larger side, if there is one, and so rounds as Spark does."""
        if other.n * 10 < self.n:
            return self.mu + gap * other.n / total
        if self.n * 10 < other.n:
            return other.mu - gap * self.n / total
        return (self.mu * self.n + other.mu * other.n) / total

    def _widen(self, low: float, high: float) -> None:
        self.minValue = _extreme("min", self.minValue, low)
        self.maxValue = _extreme("max", self.maxValue, high)

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def count(self) -> int:
        return self.n

    def mean(self) -> float:
        return self.mu

    def sum(self) -> float:
        return self.n * self.mu

    def min(self) -> float:
        return self.minValue

    def max(self) -> float:
        return self.maxValue

    def variance(self) -> float:
        """The population's variance, which divides by N."""
        return self.m2 / self.n if self.n > 0 else math.nan

    def sampleVariance(self) -> float:
        """The sample's variance, which divides by N - 1."""
        return self.m2 / (self.n - 1) if self.n > 1 else math.nan

    def stdev(self) -> float:
        return _root(self.variance())

    def sampleStdev(self) -> float:
        return _root(self.sampleVariance())

    def asDict(self, sample: bool = False) -> dict[str, float]:
        """All the figures. As in PySpark, the sample's deviation is given when `sample` is false."""
        variance = self.variance() if sample else self.sampleVariance()
        totals = {"count": self.n, "mean": self.mu, "sum": self.sum(), "min": self.min(), "max": self.max()}
        return {**totals, "stdev": _root(variance), "variance": variance}

    def __repr__(self) -> str:
        return f"(count: {self.n}, mean: {self.mu}, stdev: {self.stdev()}, max: {self.max()}, min: {self.min()})"
