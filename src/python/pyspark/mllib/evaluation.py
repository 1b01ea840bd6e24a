"""Metrics of an RDD of predictions and labels."""

from typing import Any

from pyspark._linalg import engine
from pyspark.core.rdd import RDD


class _Metrics(engine.EngineObject):
    def __init__(self, predictionAndLabels: RDD[Any]) -> None:
        super().__init__(engine.call(type(self).__name__, "of", predictionAndLabels)._handle)


class BinaryClassificationMetrics(_Metrics):
    """Has `areaUnderROC` and `areaUnderPR`, from pairs of a score and a label."""

    def __init__(self, scoreAndLabels: RDD[Any]) -> None:
        super().__init__(scoreAndLabels)

    def unpersist(self) -> None:
        """It holds no cache."""


class RegressionMetrics(_Metrics):
    """Has `meanSquaredError`, `rootMeanSquaredError`, `meanAbsoluteError`, `r2` and `explainedVariance`."""

    def __init__(self, predictionAndObservations: RDD[Any]) -> None:
        super().__init__(predictionAndObservations)


class MulticlassMetrics(_Metrics):
    """Has `accuracy`, `precision(label)`, `recall(label)`, `fMeasure(label)` and their weighted means."""

    def confusionMatrix(self) -> Any:
        """A row for each label and a column for each prediction."""
        return engine.call(self, "confusionMatrix")


class MultilabelMetrics(_Metrics):
    """Has `accuracy`, `hammingLoss`, `precision()`, `recall()` and `f1Measure()`, from pairs of lists of labels."""


class RankingMetrics(engine.EngineObject):
    """Has `meanAveragePrecision`, `precisionAt(k)`, `recallAt(k)` and `ndcgAt(k)`, from pairs of lists."""

    def __init__(self, predictionAndLabels: RDD[Any]) -> None:
        super().__init__(engine.call("RankingMetrics", "new", predictionAndLabels)._handle)
