"""Statistics of RDDs."""

from typing import Any, NamedTuple

from pyspark._linalg import engine
from pyspark._linalg.array import as_array
from pyspark._linalg.engine import Records
from pyspark.core.rdd import RDD
from pyspark.mllib.linalg import Matrix, Vectors


class MultivariateStatisticalSummary:
    """Has `count()`, and for each column `mean()`, `variance()`, `min()`, `max()`, `numNonzeros()` and the norms."""

    def __init__(self, figures: dict[str, Any]) -> None:
        for name, value in figures.items():
            setattr(self, name, lambda value=value: value.toArray() if hasattr(value, "toArray") else value)


class Statistics:
    @staticmethod
    def colStats(rdd: RDD[Any]) -> Any:
        return MultivariateStatisticalSummary(engine.call("Statistics", "colStats", Records(rdd, "vector")))

    @staticmethod
    def corr(x: RDD[Any], y: RDD[float] | None = None, method: str | None = None) -> Any:
        """The correlations between columns, or that between two RDDs of numbers."""
        if isinstance(y, str):
            raise TypeError("Use 'method=' to specify method name.")
        rows = Records(x if y is None else x.zip(y), "vector")
        matrix = engine.call("Statistics", "corr", rows, method or "pearson")
        return matrix.toArray() if y is None else matrix[0, 1]

    @staticmethod
    def chiSqTest(observed: Any, expected: Any = None) -> Any:
        """Tests counts against expected shares, a matrix for independence, or each feature against the label."""
        if isinstance(observed, RDD):
            observed = Records(observed, "point")
        elif not isinstance(observed, Matrix):
            observed = Vectors._convert(observed)
        return engine.call(
            "Statistics", "chiSqTest", observed, None if expected is None else Vectors._convert(expected)
        )

    @staticmethod
    def kolmogorovSmirnovTest(data: RDD[float], distName: str = "norm", *params: float) -> Any:
        """Tests numbers against a distribution: "norm", with its mean and standard deviation."""
        return engine.call("Statistics", "kolmogorovSmirnovTest", data, distName, *params)


class KernelDensity(engine.EngineObject):
    """Has `setSample(rdd)` and `setBandwidth(width)`."""

    def __init__(self) -> None:
        super().__init__(engine.call("KernelDensity", "new")._handle)

    def estimate(self, points: Any) -> Any:
        """The density at each point."""
        return as_array(engine.call(self, "estimate", list(map(float, points))))


class MultivariateGaussian(NamedTuple):
    mu: Any
    sigma: Any
