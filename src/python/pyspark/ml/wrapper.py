"""Python views of the TypeScript stages. Their parameters, defaults and help all come from the declarations there."""

import functools
import importlib
from typing import Any, TypeVar

from pyspark._linalg import engine
from pyspark._runtime import gateway, hashing
from pyspark._runtime.phrases import phrase
from pyspark._runtime.wire import Handle
from pyspark._typing import Self
from pyspark.ml.base import Estimator, Evaluator, Model, Stage, Transformer
from pyspark.ml.param import Param, TypeConverters

View = TypeVar("View", bound="EngineStage")

_CONVERTERS = {
    "int": TypeConverters.toInt,
    "long": TypeConverters.toInt,
    "float": TypeConverters.toFloat,
    "boolean": TypeConverters.toBoolean,
    "string": TypeConverters.toString,
    "ints": TypeConverters.toListInt,
    "floats": TypeConverters.toListFloat,
    "floatLists": TypeConverters.toListListFloat,
    "strings": TypeConverters.toListString,
    "vector": TypeConverters.toVector,
}
_MODULES = (
    "pipeline",
    "feature",
    "classification",
    "regression",
    "clustering",
    "recommendation",
    "evaluation",
    "tuning",
    "fpm",
)


@functools.cache
def _specs(kind: str) -> list[tuple[str, str, str, Any, bool]]:
    """Each parameter's name, kind, help and default, and whether it is only for pyspark.mllib."""
    return gateway.call("ml.declaration", kind)


class _RddParam(Param):
    """One that only pyspark.mllib sets, and that is not listed."""


class Writer:
    def __init__(self, stage: Any) -> None:
        self._writer = engine.call(stage, "write")

    def overwrite(self) -> Self:
        """Lets `save` replace the folder."""
        self._writer.overwrite()
        return self

    def format(self, source: str) -> Self:
        self._writer.format(source)
        return self

    def session(self, sparkSession: object) -> Self:
        """There is only one to choose from."""
        return self

    def save(self, path: str) -> None:
        self._writer.save(str(path))


class EngineStage(Stage):
    """Its parameters are kept here, and sent with every call. What a model has learnt stays in TypeScript."""

    _kind: str
    _source: Handle | None = None

    def __init__(self, **values: Any) -> None:
        super().__init__()
        self._take_uid(self.uid)
        self.setParams(**values)

    def _take_uid(self, uid: str) -> None:
        self.uid, self._defaultParamMap = uid, {}
        for name, kind, doc, default, is_for_rdds in _specs(self._kind):
            vars(self)[name] = (_RddParam if is_for_rdds else Param)(self, name, doc, _CONVERTERS.get(kind))
            default = hashing.hash(self._kind) if kind == "long" else default
            if (default is not None or name == "outputCol") and not is_for_rdds:
                self._setDefault(**{name: f"{uid}__output" if default is None else default})

    @property
    def params(self) -> list[Param]:
        return [param for param in super().params if not isinstance(param, _RddParam)]

    def setParams(self, **values: Any) -> Self:
        for name in values:
            if not self.hasParam(name):
                known = ", ".join(param.name for param in self.params)
                raise TypeError(phrase("unknownParam", self._kind, name, known))
        return self._set(**{name: value for name, value in values.items() if value is not None})

    def __getattr__(self, name: str) -> Any:
        param = name[3:4].lower() + name[4:]
        if name.startswith("get") and self.hasParam(param):
            return lambda: self.getOrDefault(param)
        if name.startswith("set") and self.hasParam(param):
            return lambda value: self._set(**{param: value})
        return engine.member(self, name, self._kind)

    @property
    def _java_obj(self) -> Self:
        """Programs for Spark 2 read a model's parameters through it."""
        return self

    def _to_engine(self) -> dict[str, Any]:
        values = {param.name: engine.to_engine(value) for param, value in self._paramMap.items() if value is not None}
        # A seed's default is not the one that TypeScript has.
        values |= {name: self.getOrDefault(name) for name, kind, *_ in _specs(self._kind) if kind == "long"}
        return {"$": "stage", "kind": self._kind, "uid": self.uid, "values": values, "source": self._source}

    def __repr__(self) -> str:
        return engine.call(self, "toString")

    def write(self) -> Writer:
        return Writer(self)

    def save(self, path: str) -> None:
        """Writes a new folder. The format is Shuffleboard's own."""
        self.write().save(path)

    @classmethod
    def load(cls, path: str) -> Self:
        return engine.call(cls._kind, "load", str(path))

    @classmethod
    def read(cls) -> type[Self]:
        return cls


class EngineTransformer(EngineStage, Transformer):
    def _transform(self, dataset: Any) -> Any:
        return engine.call(self, "transformWithin", dataset)


class EngineModel(EngineTransformer, Model):
    def __init__(self) -> None:
        raise TypeError(phrase("modelFromFit", self._kind, self._kind))

    @classmethod
    def _of(cls, state: dict[str, Any], **values: Any) -> Self:
        """A model from what it would have learnt."""
        return engine.call(cls._kind, "new", state).setParams(**values)


class EngineEstimator(EngineStage, Estimator):
    def fit(self, dataset: Any, params: Any = None) -> Any:
        """Learns a model. `params` overrides parameters, also those of stages inside this one."""
        if isinstance(params, (list, tuple)):
            return super().fit(dataset, params)
        return engine.call(self, "fit", dataset, params or {})


class EngineEvaluator(EngineStage, Evaluator):
    def _evaluate(self, dataset: Any) -> float:
        return engine.call(self, "evaluate", dataset)

    def isLargerBetter(self) -> bool:
        return engine.call(self, "isLargerBetter")


_classes: dict[str, type[EngineStage]] = {}


def view(cls: type[View]) -> type[View]:
    """Makes a class the view of the TypeScript class of its name."""
    cls._kind = cls.__name__
    _classes[cls._kind] = cls
    return cls


def declare(module: dict[str, Any], **kinds: str) -> None:
    """Adds views to a module: names of `transformers`, `estimators`, `models`, `evaluators` and `procedures`."""
    bases = {
        "transformers": EngineTransformer,
        "estimators": EngineEstimator,
        "models": EngineModel,
        "evaluators": EngineEvaluator,
        "procedures": EngineStage,
    }
    for kind, names in kinds.items():
        for name in names.split():
            module[name] = view(type(name, (bases[kind],), {"__module__": module["__name__"]}))


def revive(kind: str, uid: str, values: dict[str, Any], source: Handle, parts: dict[str, Any]) -> EngineStage:
    """A stage from TypeScript. `parts` are the stages inside a model."""
    for module in _MODULES:
        if kind not in _classes:
            importlib.import_module(f"pyspark.ml.{module}")
    stage = _classes[kind].__new__(_classes[kind])
    EngineStage.__init__(stage)
    stage._take_uid(uid)
    vars(stage).update(parts, _source=source)
    return stage._set(**values)
