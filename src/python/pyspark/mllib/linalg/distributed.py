"""A matrix whose rows are the records of an RDD."""

from __future__ import annotations

from typing import Any, NamedTuple

from pyspark._linalg import engine
from pyspark._linalg.engine import Records
from pyspark.core.rdd import RDD
from pyspark.mllib.linalg import Vectors
from pyspark.mllib.stat import MultivariateStatisticalSummary


class SingularValueDecomposition(NamedTuple):
    U: RowMatrix | None
    s: Any
    V: Any


class RowMatrix(engine.EngineObject):
    """It has the other members of the TypeScript class too, such as `computePrincipalComponents(k)`."""

    def __init__(self, rows: RDD[Any], numRows: int = 0, numCols: int = 0) -> None:
        super().__init__(engine.call("RowMatrix", "new", Records(rows, "vector"), numRows, numCols)._handle)

    def computeColumnSummaryStatistics(self) -> Any:
        return MultivariateStatisticalSummary(engine.call(self, "computeColumnSummaryStatistics"))

    def computeSVD(self, k: int, computeU: bool = False, rCond: float = 1e-9) -> SingularValueDecomposition:
        """At most `k` singular values, without those below `rCond` times the largest."""
        found = engine.call(self, "computeSVD", k, computeU, rCond)
        return SingularValueDecomposition(
            found["U"] and RowMatrix(found["U"].rows), Vectors.fromML(found["s"]), found["V"]
        )

    def multiply(self, matrix: Any) -> RowMatrix:
        return RowMatrix(engine.call(self, "multiply", matrix).rows)
