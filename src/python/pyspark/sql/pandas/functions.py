"""Functions of pandas' Series and DataFrames, as a query calls them."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Any

from pyspark._runtime import packages
from pyspark._runtime.phrases import phrase
from pyspark._runtime.pickling import ship
from pyspark._runtime.wire import Handle
from pyspark.errors import PySparkNotImplementedError, PySparkTypeError, PySparkValueError
from pyspark.sql import _engine, types
from pyspark.sql.pandas import _tasks
from pyspark.sql.udf import UserDefinedFunction


class PandasUDFType:
    """The kinds of pandas UDF, for a function that has no type hints."""

    SCALAR = 200
    GROUPED_MAP = 201
    GROUPED_AGG = 202
    SCALAR_ITER = 204


_APPLIERS = {
    PandasUDFType.SCALAR: (_tasks.on_batches, "column"),
    PandasUDFType.SCALAR_ITER: (_tasks.on_batch_iterator, "column"),
    PandasUDFType.GROUPED_AGG: (_tasks.on_lists, "aggregate"),
}


def _to_engine(name: str, job: _tasks.Job, form: str) -> Handle:
    for module in ("pandas", "pyarrow"):
        packages.load(module)
    packages.offer_to_tasks("tzdata")
    return _engine.call("pandasUdf", name, ship(functools.partial(_tasks.run, job)), job.returns._to_engine(), form)


class PandasFunction(UserDefinedFunction):
    """What `pandas_udf` makes."""

    def __init__(self, func: Callable[..., Any], returnType: Any, evalType: int, name: str | None = None) -> None:
        super().__init__(func, returnType, name)
        self.evalType = evalType

    def _renamed(self, name: str) -> UserDefinedFunction:
        return PandasFunction(self.func, self.returnType, self.evalType, name)

    @functools.cached_property
    def _handle(self) -> Handle:
        if self.evalType not in _APPLIERS:
            raise PySparkValueError(f"{self.__name__} is a grouped map. Give it to groupBy(...).apply.")
        apply, form = _APPLIERS[self.evalType]
        return _to_engine(self.__name__, _tasks.Job(apply, self.func, self.returnType), form)


def _kind_from_hints(function: Callable[..., Any]) -> int:
    signature = inspect.signature(function)
    if not signature.parameters:
        raise PySparkValueError("[INVALID_PANDAS_UDF] Invalid function: 0-arg pandas_udfs are not supported.")
    hints = [each.annotation for each in signature.parameters.values()]
    if signature.return_annotation is signature.empty or signature.empty in hints:
        return PandasUDFType.SCALAR
    # Hints may be text, and their classes may be reached by any path.
    first, returned = (
        re.findall(r"\w+(?![\w.])", inspect.formatannotation(each))[0]
        for each in (hints[0], signature.return_annotation)
    )
    if first == returned == "Iterator":
        return PandasUDFType.SCALAR_ITER
    if first not in ("Series", "DataFrame", "Union"):
        raise PySparkNotImplementedError(f"[UNSUPPORTED_SIGNATURE] Unsupported signature: {signature}.")
    return PandasUDFType.SCALAR if returned in ("Series", "DataFrame") else PandasUDFType.GROUPED_AGG


def pandas_udf(f: Any = None, returnType: Any = None, functionType: int | None = None) -> Any:
    """Makes a function of pandas Series into a function of columns. Its type hints say which kind it is."""
    if not callable(f):
        # As a decorator, its arguments come one place earlier.
        returns, kind = (returnType, functionType) if f is None else (f, functionType or returnType)
        return lambda function: pandas_udf(function, returns, kind)
    if returnType is None:
        raise PySparkTypeError("[CANNOT_BE_NONE] Argument `returnType` cannot be None.")
    if functionType not in (None, PandasUDFType.GROUPED_MAP, *_APPLIERS):
        raise PySparkTypeError(
            f"[INVALID_PANDAS_UDF_TYPE] `functionType` should be of PandasUDFType, not {functionType}."
        )
    return PandasFunction(f, returnType, functionType or _kind_from_hints(f))


def map_tables(
    operator: str, frames: list[Any], keys: list[list[Any]] | None, function: Callable[..., Any], schema: Any
) -> Any:
    """A DataFrame of what the function makes of each batch, or with `keys` of each group. `operator` is Spark's."""
    if not isinstance(returns := types.as_type(schema), types.StructType):
        raise PySparkTypeError(phrase("needsStruct", operator, schema))
    apply = _tasks.on_tables if keys is None else _tasks.on_groups
    job = _tasks.Job(apply, function, returns, tuple(frame.columns for frame in frames), operator.endswith("Pandas"))
    udf = _to_engine(getattr(function, "__name__", type(function).__name__), job, "table")
    return frames[0]._derive("mapBatches", *frames[1:], name=operator, udf=udf, keys=keys)


def map_batches(operator: str, frame: Any, function: Any, schema: Any, barrier: bool, profile: object) -> Any:
    if barrier or profile is not None:
        raise PySparkNotImplementedError(f"`{'barrier' if barrier else 'profile'}` is not supported in Shuffleboard.")
    return map_tables(operator, [frame], None, function, schema)
