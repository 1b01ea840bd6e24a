"""Metrics of predictions."""

from pyspark.ml.base import Evaluator as Evaluator
from pyspark.ml.wrapper import declare

declare(
    globals(),
    evaluators="""BinaryClassificationEvaluator ClusteringEvaluator MulticlassClassificationEvaluator
    MultilabelClassificationEvaluator RankingEvaluator RegressionEvaluator""",
)
