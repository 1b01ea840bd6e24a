"""Machine learning on DataFrames. The algorithms are in src/ml; these are views of them."""

from pyspark.ml.base import Estimator, Model, Transformer, UnaryTransformer
from pyspark.ml.pipeline import Pipeline, PipelineModel

__all__ = ["Estimator", "Model", "Pipeline", "PipelineModel", "Transformer", "UnaryTransformer"]
