"""Machine learning on DataFrames. The algorithms are in src/ml; these are views of them."""

import importlib

from pyspark.ml.base import Estimator, Model, Transformer
from pyspark.ml.pipeline import Pipeline, PipelineModel

__all__ = ["Estimator", "Model", "Pipeline", "PipelineModel", "Transformer"]

_MODULES = "classification clustering evaluation feature functions linalg recommendation regression stat tuning util"


def __getattr__(name: str) -> object:
    if name in _MODULES.split():
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module '{__name__}' has no attribute '{name}' in Shuffleboard")
