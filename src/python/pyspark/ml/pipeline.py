from typing import Any

from pyspark._linalg import engine
from pyspark._typing import Self
from pyspark.ml.base import Estimator, Model, Transformer
from pyspark.ml.param import ParamMap
from pyspark.ml.wrapper import EngineEstimator, EngineModel, EngineStage, view

__all__ = ["Estimator", "Model", "Pipeline", "PipelineModel", "Transformer"]


@view
class Pipeline(EngineEstimator):
    """Stages in a row: each estimator is fitted to what the stages before it make of the data."""

    def copy(self, extra: ParamMap | None = None) -> Self:
        return super().copy(extra).setStages([stage.copy(extra) for stage in self.getStages()])


@view
class PipelineModel(EngineModel):
    """Its stages are Python objects, so that a change to one of them counts."""

    def __init__(self, stages: list[Transformer]) -> None:
        EngineStage.__init__(self)
        self.stages = stages

    def copy(self, extra: ParamMap | None = None) -> Self:
        return type(self)([stage.copy(extra) for stage in self.stages])

    def _transform(self, dataset: Any) -> Any:
        for stage in self.stages:
            dataset = stage.transform(dataset)
        return dataset

    def _to_engine(self) -> dict[str, Any]:
        return super()._to_engine() | {"parts": {"stages": engine.to_engine(self.stages)}}
