"""What the RDD API's views share."""

from typing import Any, ClassVar

from pyspark._linalg import engine
from pyspark._linalg.engine import Records
from pyspark._runtime import gateway
from pyspark._typing import Self
from pyspark.core.rdd import RDD
from pyspark.mllib.linalg import Vectors


def fit(kind: str, records: Records, **values: Any) -> Any:
    """Fits the estimator of this name. Parameters that are None keep their defaults."""
    given = {name: value for name, value in values.items() if value is not None}
    return engine.call(engine.call(kind, "new", given), "fit", records)


def apply(stage: Any, method: str, given: Any, kind: str = "vector") -> Any:
    """Applies `predict` or `transform` to one vector, or on the executors to each of an RDD."""
    target = Records(given, kind) if isinstance(given, RDD) else Vectors._convert(given)
    return gateway.call("ml.apply", engine.to_engine(stage), method, engine.to_engine(target))


class FittedView:
    """A model that stays in TypeScript. As in PySpark, it cannot be used inside a task: give it the RDD instead."""

    def __init__(self, model: Any) -> None:
        self._model = model

    def __reduce__(self) -> Any:
        raise TypeError(
            f"A {type(self).__name__} cannot be used inside a task (SPARK-5063). Give it the whole RDD instead."
        )

    def save(self, sc: Any, path: str) -> None:
        """Writes a new folder. The format is Shuffleboard's own."""
        self._model.save(path)

    @classmethod
    def load(cls, sc: Any, path: str) -> Self:
        return cls(engine.call("Stage", "load", path))


class PlainModel:
    """A model that is a few numbers, copied to Python so that tasks can predict with it."""

    _kind: ClassVar[str]

    def _state(self) -> dict[str, Any]:
        """What its TypeScript model would have learnt."""
        raise NotImplementedError

    @classmethod
    def _of(cls, state: dict[str, Any]) -> Self:
        raise NotImplementedError

    def _predict(self, features: Any) -> Any:
        raise NotImplementedError

    def _engine_model(self) -> Any:
        return engine.call(self._kind, "new", self._state())

    def predict(self, x: Any) -> Any:
        """For one vector, or for each of an RDD."""
        return x.map(self.predict) if isinstance(x, RDD) else self._predict(Vectors._convert(x))

    def save(self, sc: Any, path: str) -> None:
        """Writes a new folder. The format is Shuffleboard's own."""
        self._engine_model().save(path)

    @classmethod
    def load(cls, sc: Any, path: str) -> Self:
        return cls._of(engine.call(cls._kind, "load", path).state)
