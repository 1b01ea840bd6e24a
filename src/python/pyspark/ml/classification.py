"""Models that predict a class."""

from typing import Any

from pyspark._linalg import engine
from pyspark._linalg.matrices import SparseMatrix
from pyspark.ml.wrapper import EngineModel, declare, view


class Ensemble(EngineModel):
    @property
    def getNumTrees(self) -> int:
        """A property, as in PySpark."""
        return len(self.treeWeights)


@view
class RandomForestClassificationModel(Ensemble):
    """Trees that vote."""


@view
class GBTClassificationModel(Ensemble):
    """Trees whose scores add up."""


@view
class LogisticRegressionModel(EngineModel):
    @property
    def coefficientMatrix(self) -> Any:
        """A row for each class, or a single row if binomial. As on Spark, it is sparse if that takes less room."""
        dense = engine.call(self, "coefficientMatrix")
        entries = [
            (row, column) for row in range(dense.numRows) for column in range(dense.numCols) if dense[row, column]
        ]
        if 12 * len(entries) + 4 * dense.numRows + 28 >= 8 * dense.numRows * dense.numCols:
            return dense
        starts = [sum(row < end for row, _ in entries) for end in range(dense.numRows + 1)]
        columns, values = [column for _, column in entries], [dense[each] for each in entries]
        return SparseMatrix(dense.numRows, dense.numCols, starts, columns, values, dense.isTransposed)


declare(
    globals(),
    estimators="""DecisionTreeClassifier FMClassifier GBTClassifier LinearSVC LogisticRegression
    MultilayerPerceptronClassifier NaiveBayes OneVsRest RandomForestClassifier""",
    models="""DecisionTreeClassificationModel FMClassificationModel LinearSVCModel
    MultilayerPerceptronClassificationModel NaiveBayesModel OneVsRestModel""",
)
