"""Random subsets. With a seed, they are PySpark's own."""

from __future__ import annotations

import itertools
import math
import random
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pyspark._runtime import gateway, sources
from pyspark._tasks import narrow, sampling
from pyspark._typing import T
from pyspark.core.call import step

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD

# `sys.maxsize` where PySpark runs.
_LARGEST_SEED = 2**63 - 1


def _or_random(seed: int | None) -> int:
    return random.randint(0, _LARGEST_SEED) if seed is None else seed


def sample(self: RDD[T], withReplacement: bool, fraction: float, seed: int | None = None) -> RDD[T]:
    """Keeps each record with probability `fraction`; with replacement, that many times on average."""
    if not fraction >= 0:
        raise ValueError("Fraction must be nonnegative.")
    return _sample(self, "sample", withReplacement, fraction, seed)


def sampleByKey(self: RDD[T], withReplacement: bool, fractions: Mapping[Any, float], seed: int | None = None) -> RDD[T]:
    """Samples pairs, with a fraction for each key."""
    if not all(fraction >= 0 for fraction in fractions.values()):
        raise ValueError("Fractions must be nonnegative.")
    return _sample(self, "sampleByKey", withReplacement, fractions, seed)


def _sample(
    self: RDD[T], operation: str, with_replacement: bool, fractions: Any, seed: int | None, **label: Any
) -> RDD[T]:
    if with_replacement or isinstance(fractions, Mapping):
        choice = ("flatMap", sampling.copies, _or_random(seed), with_replacement, fractions)
    else:
        choice = ("filter", sampling.within, _or_random(seed), 0, fractions)
    return self._narrow(self._call(operation), (narrow.each_record_by_partition, *choice), True, **label)


def randomSplit(self: RDD[T], weights: Sequence[float], seed: int | None = None) -> list[RDD[T]]:
    """Deals the records at random into RDDs whose sizes follow the weights."""
    if not all(weight >= 0 for weight in weights):
        raise ValueError("Weights must be nonnegative")
    if not (total := sum(weights)) > 0:
        raise ValueError("Sum of weights must be positive")
    seed = _or_random(seed)
    edges = itertools.accumulate((weight / total for weight in weights), initial=0.0)
    parts: list[RDD[T]] = []
    for low, high in itertools.pairwise(edges):
        work = (narrow.each_record_by_partition, "filter", sampling.within, seed, low, high)
        part = self._narrow(self._call("randomSplit"), work, True)
        gateway.name("rdd", part.id(), sources.assigned_name(len(parts)))
        parts.append(part)
    return parts


def takeSample(self: RDD[T], withReplacement: bool, num: int, seed: int | None = None) -> list[T]:
    """A list of exactly `num` random records, if there are that many. One job counts, and another samples."""
    if num < 0:
        raise ValueError("Sample size cannot be negative.")
    if num > (most := sys.maxsize - 10 * math.isqrt(sys.maxsize)):
        raise ValueError(f"Sample size cannot be greater than {most}.")
    total = self._count("takeSample") if num and self.getNumPartitions() else 0
    if total == 0:
        return []
    generator = random.Random(seed)
    if not withReplacement and num >= total:
        drawn = self._collect("takeSample")
    else:
        fraction = _ample_fraction(num, total, withReplacement)
        while True:
            sample = _sample(self, "takeSample", withReplacement, fraction, seed, **step("sample"))
            if len(drawn := sample._collect("takeSample")) >= num:
                break
            seed = generator.randint(0, _LARGEST_SEED)
    generator.shuffle(drawn)
    return drawn[:num]


def _ample_fraction(wanted: int, total: int, with_replacement: bool) -> float:
    """Spark's margin, with which one draw almost always gives enough."""
    share = wanted / total
    if with_replacement:
        return share + (9 if wanted < 12 else 5) * math.sqrt(share / total)
    margin = -math.log(0.00005) / total
    return min(1, share + margin + math.sqrt(margin * margin + 2 * margin * share))
