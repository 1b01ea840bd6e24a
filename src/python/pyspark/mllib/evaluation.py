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


class MulticlassMetrics(_Metrics):
    """Has `accuracy`, `precision(label)`, `recall(label)`, `fMeasure(label)` and their weighted means."""

    def confusionMatrix(self) -> Any:
        """A row for each label and a column for each prediction."""
        return engine.call(self, "confusionMatrix")


engine.refuse_names(globals(), "MultilabelMetrics RankingMetrics")
