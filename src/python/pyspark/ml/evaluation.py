"""Metrics of predictions."""

from pyspark.ml.base import Evaluator as Evaluator
from pyspark.ml.wrapper import declare

declare(
    globals(),
    "MultilabelClassificationEvaluator RankingEvaluator",
    evaluators="""BinaryClassificationEvaluator ClusteringEvaluator MulticlassClassificationEvaluator
    RegressionEvaluator""",
)
