"""Statistics of a DataFrame's column of vectors."""

from typing import Any

from pyspark._linalg import engine
from pyspark._runtime import gateway
from pyspark.sql.column import Column, call, of_column, of_value


class Correlation:
    @staticmethod
    def corr(dataset: Any, column: str, method: str = "pearson") -> Any:
        """One row, with the matrix of correlations between the vectors' entries."""
        return engine.call("Correlation", "corr", dataset, column, method)


class ChiSquareTest:
    @staticmethod
    def test(dataset: Any, featuresCol: str, labelCol: str, flatten: bool = False) -> Any:
        """Tests each feature for independence of the label."""
        return engine.call("ChiSquareTest", "test", dataset, featuresCol, labelCol, flatten)


class SummaryBuilder:
    def __init__(self, metrics: str) -> None:
        self._metrics = metrics

    def summary(self, featuresCol: Any, weightCol: Any = None) -> Column:
        """The aggregate of src/ml/stat/summarizer.ts."""
        gateway.call("ml.load")
        weight = of_value(1.0) if weightCol is None else of_column(weightCol)
        return call("aggregate_metrics", of_column(featuresCol), weight, of_value(self._metrics))


class Summarizer:
    """Aggregates that give a statistic of each entry of some vectors."""

    mean = SummaryBuilder("mean").summary
    sum = SummaryBuilder("sum").summary
    variance = SummaryBuilder("variance").summary
    std = SummaryBuilder("std").summary
    count = SummaryBuilder("count").summary
    numNonZeros = SummaryBuilder("numNonZeros").summary
    max = SummaryBuilder("max").summary
    min = SummaryBuilder("min").summary
    normL1 = SummaryBuilder("normL1").summary
    normL2 = SummaryBuilder("normL2").summary

    @staticmethod
    def metrics(*metrics: str) -> SummaryBuilder:
        """Several statistics at once, as the fields of a struct."""
        engine.call("Summarizer", "metrics", *metrics)
        return SummaryBuilder(f"struct {' '.join(metrics)}")


engine.refuse_names(globals(), "KolmogorovSmirnovTest MultivariateGaussian")
