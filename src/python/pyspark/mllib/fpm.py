"""Patterns that occur often in an RDD."""

from typing import Any, NamedTuple

from pyspark._linalg import engine
from pyspark._linalg.engine import Records
from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.mllib.common import FittedView, fit


class FreqItemset(NamedTuple):
    items: list[Any]
    freq: int


class FreqSequence(NamedTuple):
    sequence: list[list[Any]]
    freq: int


class FPGrowthModel(FittedView):
    def freqItemsets(self) -> RDD[FreqItemset]:
        return SparkContext.getOrCreate().parallelize([FreqItemset(*each) for each in self._model.state["itemsets"]])


class FPGrowth:
    FreqItemset = FreqItemset

    @classmethod
    def train(cls, data: RDD[Any], minSupport: float = 0.3, numPartitions: int = -1) -> FPGrowthModel:
        groups = numPartitions if numPartitions > 0 else None
        return FPGrowthModel(fit("FPGrowth", Records(data, "terms"), minSupport=minSupport, numPartitions=groups))


class PrefixSpanModel:
    def __init__(self, patterns: list[FreqSequence]) -> None:
        self._patterns = patterns

    def freqSequences(self) -> RDD[FreqSequence]:
        return SparkContext.getOrCreate().parallelize(self._patterns)


class PrefixSpan:
    FreqSequence = FreqSequence

    @classmethod
    def train(
        cls, data: RDD[Any], minSupport: float = 0.1, maxPatternLength: int = 10, maxLocalProjDBSize: int = 32000000
    ) -> PrefixSpanModel:
        values = {
            "minSupport": minSupport,
            "maxPatternLength": maxPatternLength,
            "maxLocalProjDBSize": maxLocalProjDBSize,
        }
        found = engine.call(engine.call("PrefixSpan", "new", values), "patterns", data)
        return PrefixSpanModel([FreqSequence(*each) for each in found])
