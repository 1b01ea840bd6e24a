"""Models that predict a number."""

from pyspark.ml.classification import Ensemble
from pyspark.ml.wrapper import declare, view


@view
class RandomForestRegressionModel(Ensemble):
    """Trees whose predictions are averaged."""


@view
class GBTRegressionModel(Ensemble):
    """Trees whose predictions add up."""


declare(
    globals(),
    estimators="""AFTSurvivalRegression DecisionTreeRegressor FMRegressor GBTRegressor GeneralizedLinearRegression
    IsotonicRegression LinearRegression RandomForestRegressor""",
    models="""AFTSurvivalRegressionModel DecisionTreeRegressionModel FMRegressionModel GeneralizedLinearRegressionModel
    IsotonicRegressionModel LinearRegressionModel""",
)
