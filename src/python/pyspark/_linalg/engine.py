"""Calls into the TypeScript library for both packages. src/python/ml/service.ts is the other side."""

from typing import Any

from py4j.protocol import Py4JJavaError
from pyspark._linalg.matrices import Matrix
from pyspark._linalg.parameters import PARAMETERS, bind
from pyspark._linalg.vectors import DenseVector, SparseVector, Vectors
from pyspark._runtime import gateway, sources
from pyspark._runtime.calls import Calls, checked_as
from pyspark._runtime.pickling import ship
from pyspark._runtime.wire import Handle
from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.errors import IllegalArgumentException


def to_engine(value: Any) -> Any:
    """The tagged form of src/ml/pipeline/tagged-json.ts. An object may give its own, as `_to_engine`."""
    if hasattr(type(value), "_to_engine"):
        return value._to_engine()
    if isinstance(value, DenseVector):
        return {"$": "dense", "values": value._values}
    if isinstance(value, SparseVector):
        return {"$": "sparse", "size": value._size, "indices": value._indices, "values": value._values}
    if isinstance(value, Matrix):
        return {"$": "matrix", "numRows": value.numRows, "numCols": value.numCols, "values": value._by_column()}
    if isinstance(value, RDD):
        return Records(value)._to_engine()
    if isinstance(value, SparkContext):
        return {"$": "context"}
    if isinstance(value, (list, tuple)):
        return list(map(to_engine, value))
    if isinstance(value, dict) and value and all(isinstance(key, str) for key in value):
        return {key: to_engine(each) for key, each in value.items()}
    if isinstance(value, dict):
        return {"$": "map", "entries": to_engine(list(value.items()))}
    # A DataFrame is known by its handle, so that the RDD API need not load pyspark.sql.
    frame = getattr(value, "__dict__", {}).get("_frame")
    return {"$": "frame", "frame": frame} if frame else value


def _vector_record(vector: Any) -> Any:
    """A dense vector's values, or a sparse one's size, indices and values."""
    vector = vector if isinstance(vector, (DenseVector, SparseVector)) else Vectors._convert(vector)
    return vector.__reduce__()[1]


def _point_record(point: Any) -> Any:
    if not hasattr(point, "features"):
        raise TypeError(f"data should be an RDD of LabeledPoint, but got {type(point)}")
    return point.label, _vector_record(point.features)


def _rating_record(rating: Any) -> Any:
    return int(rating[0]), int(rating[1]), float(rating[2])


_CONVERTERS = {"vector": _vector_record, "point": _point_record, "rating": _rating_record, "terms": list}


class Records:
    """An RDD for the library to read. Unless `kind` names a converter, its records are plain data."""

    def __init__(self, rdd: RDD[Any], kind: str = "plain") -> None:
        if not isinstance(rdd, RDD):
            raise TypeError(f"pyspark.mllib needs an RDD, but was given a {type(rdd).__name__}.")
        self.rdd = rdd
        self.kind = kind

    def _to_engine(self) -> dict[str, Any]:
        convert = _CONVERTERS.get(self.kind)
        return {"$": "rdd", "node": self.rdd._frozen_node(), "kind": self.kind, "convert": convert and ship(convert)}


@checked_as(Calls)
def _ask(name: Any, *args: Any) -> Any:
    """As on Spark, what the driver itself refuses is an IllegalArgumentException."""
    try:
        return gateway.call(name, *args)
    except Py4JJavaError as error:
        details = vars(error)["_details"]
        if details["name"] != "SparkError" or "task" in details:
            raise
        exception = IllegalArgumentException(details["message"])
        vars(exception)["_details"] = details
        raise exception from None


def call(target: Any, name: str, *args: Any) -> Any:
    """Calls a method, or reads a property, of an object or of the export of `shuffleboard/ml` with that name."""
    return _ask("ml.call", to_engine(target), name, to_engine(args))


def member(target: Any, name: str, title: str) -> Any:
    """What `target.name` is in Python: a property's value, or a function."""
    kind, value = ("missing", None) if name.startswith("_") else _ask("ml.get", to_engine(target), name)
    if kind == "missing":
        raise AttributeError(f"'{title}' object has no attribute '{name}' in Shuffleboard")

    def method(*args: Any, **named: Any) -> Any:
        if name not in PARAMETERS and not named:
            return call(target, name, *args)
        names = PARAMETERS.get(name, [])
        return call(target, name, *map(bind(name, names, args, named).get, names))

    return value if kind == "value" else method


class EngineObject:
    """Shows the members of an object of the library's, such as a training summary."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def _to_engine(self) -> Handle:
        return self._handle

    def __getattr__(self, name: str) -> Any:
        return member(self, name, type(self).__name__)

    def __str__(self) -> str:
        return call(self, "describe" if hasattr(self, "describe") else "toString")

    __repr__ = __str__


def wrap_rdd(node: Handle) -> RDD[Any]:
    rdd = RDD(node, SparkContext.getOrCreate())
    gateway.name("rdd", rdd.id(), sources.assigned_name())
    return rdd


def wrap_frame(frame: Handle) -> Any:
    from pyspark.sql import DataFrame, SparkSession

    return DataFrame(frame, SparkSession.active())
