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


class KolmogorovSmirnovTest:
    @staticmethod
    def test(dataset: Any, sampleCol: str, distName: str, *params: float) -> Any:
        """Tests a column against a distribution: "norm", with its mean and standard deviation."""
        return engine.call("KolmogorovSmirnovTest", "test", dataset, sampleCol, distName, *params)


class MultivariateGaussian:
    def __init__(self, mean: Any, cov: Any) -> None:
        self.mean = mean
        self.cov = cov


class SummaryBuilder:
    def __init__(self, metrics: str) -> None:
        self._metrics = metrics

    def summary(self, featuresCol: Any, weightCol: Any = None) -> Column:
        """The aggregate of src/ml/stat/summarizer.ts."""
        gateway.call("ml.load")
        weight = of_value(1.0) if weightCol is None else of_column(weightCol)
        return call("aggregate_metrics", of_column(featuresCol), weight, of_value(self._metrics))


def _statistic(metric: str) -> Any:
    return staticmethod(lambda col, weightCol=None: SummaryBuilder(metric).summary(col, weightCol))


class Summarizer:
    """Aggregates that give a statistic of each entry of some vectors."""

    mean = _statistic("mean")
    sum = _statistic("sum")
    variance = _statistic("variance")
    std = _statistic("std")
    count = _statistic("count")
    numNonZeros = _statistic("numNonZeros")
    max = _statistic("max")
    min = _statistic("min")
    normL1 = _statistic("normL1")
    normL2 = _statistic("normL2")

    @staticmethod
    def metrics(*metrics: str) -> SummaryBuilder:
        """Several statistics at once, as the fields of a struct."""
        engine.call("Summarizer", "metrics", *metrics)
        return SummaryBuilder(f"struct {' '.join(metrics)}")
