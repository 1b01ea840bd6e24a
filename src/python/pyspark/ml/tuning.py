"""Choosing parameters by how well models do on rows that they were not trained on."""

import itertools
from collections.abc import Iterable
from typing import Any

from pyspark._linalg import engine
from pyspark._runtime.phrases import phrase
from pyspark._typing import Self
from pyspark.ml.base import Transformer
from pyspark.ml.param import Param, ParamMap
from pyspark.ml.wrapper import EngineModel, declare, view


class ParamGridBuilder:
    """Lists every combination of some parameters' values."""

    def __init__(self) -> None:
        self._options: dict[Param, list[Any]] = {}

    def addGrid(self, param: Param, values: Iterable[Any]) -> Self:
        if not isinstance(param, Param):
            raise TypeError(phrase("needsParam", repr(param)))
        self._options[param] = list(map(param.typeConverter, values))
        return self

    def baseOn(self, *args: Any) -> Self:
        """Fixes values, given as a dict or as pairs."""
        for param, value in args[0].items() if isinstance(args[0], dict) else args:
            self.addGrid(param, [value])
        return self

    def build(self) -> list[ParamMap]:
        return [dict(zip(self._options, point, strict=True)) for point in itertools.product(*self._options.values())]


class _TunedModel(EngineModel):
    bestModel: Transformer

    def _transform(self, dataset: Any) -> Any:
        return self.bestModel.transform(dataset)

    def _to_engine(self) -> dict[str, Any]:
        return super()._to_engine() | {"parts": {"bestModel": engine.to_engine(self.bestModel)}}


@view
class CrossValidatorModel(_TunedModel):
    """Has `bestModel`, and `avgMetrics` for each combination."""


@view
class TrainValidationSplitModel(_TunedModel):
    """Has `bestModel`, and `validationMetrics` for each combination."""


declare(globals(), estimators="CrossValidator TrainValidationSplit")
