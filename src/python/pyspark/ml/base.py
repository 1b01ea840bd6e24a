"""The kinds of stage. A program's own overrides `_transform`, `_fit` or `_evaluate`."""

from __future__ import annotations

import weakref
from collections.abc import Iterator, Sequence
from typing import Any

from pyspark._linalg import engine
from pyspark._runtime.wire import Callback
from pyspark.ml.param import ParamMap, Params
from pyspark.ml.param.shared import HasInputCol, HasOutputCol

# The program's own stages that TypeScript knows of, by their ids.
_own_stages: weakref.WeakValueDictionary[int, Stage] = weakref.WeakValueDictionary()


def own_stage(id: int, extra: ParamMap) -> Stage:
    return _own_stages[id].copy(extra) if extra else _own_stages[id]


class Stage(Params):
    def _to_engine(self) -> dict[str, Any]:
        """A program's own stage takes part in a pipeline or a search through a callback."""

        def invoke(method: str, dataset: Any, params: ParamMap) -> Any:
            return engine.to_engine(getattr(self, method)(dataset, params))

        _own_stages[id(self)] = self
        method = "fit" if isinstance(self, Estimator) else "evaluate" if isinstance(self, Evaluator) else "transform"
        facts = {
            "id": id(self),
            "uid": self.uid,
            "prefersLarger": isinstance(self, Evaluator) and self.isLargerBetter(),
        }
        return {"$": "foreign", "method": method, "invoke": Callback(invoke), **facts}


class Transformer(Stage):
    """Turns one DataFrame into another."""

    def transform(self, dataset: Any, params: ParamMap | None = None) -> Any:
        return self.copy(params)._transform(dataset) if params else self._transform(dataset)

    def _transform(self, dataset: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _transform.")


class UnaryTransformer(HasInputCol, HasOutputCol, Transformer):
    """Adds a function of a column. Define `createTransformFunc`, `outputDataType` and `validateInputType`."""

    def setInputCol(self, value: str) -> Any:
        return self._set(inputCol=value)

    def setOutputCol(self, value: str) -> Any:
        return self._set(outputCol=value)

    def _transform(self, dataset: Any) -> Any:
        from pyspark.sql.functions import udf

        source, target = self.getInputCol(), self.getOutputCol()
        self.validateInputType(dataset.schema[source].dataType)
        if target in dataset.columns:
            raise ValueError(f"Output column {target} already exists.")
        return dataset.withColumn(target, udf(self.createTransformFunc(), self.outputDataType())(dataset[source]))


class Model(Transformer):
    """A transformer that an estimator has fitted."""


class Estimator(Stage):
    """Learns a model from a DataFrame."""

    def fit(self, dataset: Any, params: ParamMap | Sequence[ParamMap] | None = None) -> Any:
        """Given a list of param maps, it gives a model for each."""
        if isinstance(params, Sequence):
            return [self.fit(dataset, each) for each in params]
        return self.copy(params)._fit(dataset) if params else self._fit(dataset)

    def fitMultiple(self, dataset: Any, paramMaps: Sequence[ParamMap]) -> Iterator[tuple[int, Any]]:
        return ((at, self.fit(dataset, each)) for at, each in enumerate(paramMaps))

    def _fit(self, dataset: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _fit.")


class Evaluator(Stage):
    """Sums up predictions in one number."""

    def evaluate(self, dataset: Any, params: ParamMap | None = None) -> float:
        return self.copy(params)._evaluate(dataset) if params else self._evaluate(dataset)

    def _evaluate(self, dataset: Any) -> float:
        raise NotImplementedError(f"{type(self).__name__} must define _evaluate.")

    def isLargerBetter(self) -> bool:
        return True
