from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from pyspark._runtime.pickling import ship
from pyspark._runtime.wire import Handle
from pyspark.core.unsupported import refuse_methods
from pyspark.sql import _engine, _values, types
from pyspark.sql.column import Column, of_column


def _evaluate(
    function: Callable[..., Any],
    returns: types.DataType,
    is_strict: bool,
    kinds: list[Any],
    columns: list[list[Any]],
    length: int,
) -> Sequence[Any]:
    """Runs on an executor, for one batch."""
    args = [_values.read_column(column, types.from_engine(kind)) for kind, column in zip(kinds, columns, strict=True)]
    results = list(map(function, *args)) if args else [function() for _ in range(length)]
    return _values.write_column(results, returns, is_strict=is_strict)


class UserDefinedFunction:
    """A function of values, called with columns. A result that is not of the return type becomes NULL."""

    # With Arrow, Spark would convert such a result, so here it is an error. None leaves it to the setting.
    _uses_arrow: bool | None = None

    def __init__(self, func: Callable[..., Any], returnType: Any = None, name: str | None = None) -> None:
        self.func = func
        self.returnType = types.StringType() if returnType is None else types.as_type(returnType)
        self.__name__ = name or getattr(func, "__name__", type(func).__name__)

    @functools.cached_property
    def _handle(self) -> Handle:
        is_strict = self._uses_arrow
        if is_strict is None:
            is_strict = _engine.call("conf", 0, "get", "spark.sql.execution.pythonUDF.arrow.enabled").lower() == "true"
        shipped = ship(functools.partial(_evaluate, self.func, self.returnType, is_strict))
        return _engine.call("udf", self.__name__, shipped, self.returnType._to_engine())

    def _renamed(self, name: str) -> UserDefinedFunction:
        renamed = UserDefinedFunction(self.func, self.returnType, name)
        renamed._uses_arrow = self._uses_arrow
        return renamed

    def asNondeterministic(self) -> UserDefinedFunction:
        """Changes nothing: the optimizer never repeats a call of a user's function."""
        return self

    def __call__(self, *cols: Any, **named: Any) -> Column:
        if named:
            bound = inspect.signature(self.func).bind(*cols, **named)
            if bound.kwargs:
                raise TypeError(f"Skipping a parameter of {self.__name__} is not supported in Shuffleboard.")
            cols = bound.args
        return Column({"kind": "invoke", "udf": self._handle, "args": list(map(of_column, cols))})


class UDFRegistration:
    def __init__(self, session_id: int) -> None:
        self._session_id = session_id

    def register(self, name: str, f: Callable[..., Any], returnType: Any = None) -> UserDefinedFunction:
        """Makes a function known to SQL text."""
        udf = f._renamed(name) if isinstance(f, UserDefinedFunction) else UserDefinedFunction(f, returnType, name)
        _engine.call("register", self._session_id, name, udf._handle)
        return udf


refuse_methods(UDFRegistration, "registerJavaFunction registerJavaUDAF")
