"""Models that predict a class."""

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


declare(
    globals(),
    "FMClassifier MultilayerPerceptronClassifier OneVsRest",
    estimators="DecisionTreeClassifier GBTClassifier LinearSVC LogisticRegression NaiveBayes RandomForestClassifier",
    models="DecisionTreeClassificationModel LinearSVCModel LogisticRegressionModel NaiveBayesModel",
)
