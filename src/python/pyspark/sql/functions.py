"""Spark's built-in functions. All but the few here are made from the engine's registry."""

import functools as _functools
import inspect as _inspect
import itertools as _itertools
from collections.abc import Callable
from typing import Any

from pyspark._runtime import environment as _environment
from pyspark._runtime.phrases import phrase
from pyspark.core.unsupported import Refusal as _Refusal
from pyspark.sql import _engine, types as _types
from pyspark.sql.column import (
    Column,
    Syntax,
    call as _call,
    of_column as _of_column,
    of_value as _of_value,
    parsed as _parsed,
)
from pyspark.sql.pandas.functions import PandasUDFType, pandas_udf  # noqa: F401
from pyspark.sql.types import ArrayType, DataType, StringType, StructType  # noqa: F401 (programs import them from here)
from pyspark.sql.udf import UserDefinedFunction

_ORDERS = ["asc", "desc", "asc_nulls_first", "asc_nulls_last", "desc_nulls_first", "desc_nulls_last"]
_OWN = [
    "Column",
    "PandasUDFType",
    "UserDefinedFunction",
    "broadcast",
    "call_function",
    "call_udf",
    "col",
    "column",
    "expr",
    "lit",
    "pandas_udf",
    "udf",
    "when",
]
# Where PySpark calls a parameter of one of a function's aliases by another name.
_RENAMED = {
    **{(name, "ignorenulls"): "ignoreNulls" for name in ("any_value", "first_value", "last_value")},
    **{(name, "col"): "str" for name in ("char_length", "character_length", "lcase", "ucase")},
    ("chr", "col"): "n",
}
_lambda_ids = _itertools.count()


def col(col: str) -> Column:
    """The column of this name."""
    return Column(_of_column(col))


column = col


def lit(col: Any) -> Column:
    """A constant."""
    return Column(_of_value(col))


def expr(str: str) -> Column:
    """An expression in SQL."""
    return _parsed(str)


def when(condition: Column, value: Any) -> Column:
    """A value where a condition holds. Go on with `when` and `otherwise`."""
    return _call("case").when(condition, value)


def broadcast(df: Any) -> Any:
    """Asks for a DataFrame to be sent whole to every executor when it is joined."""
    return df.hint("broadcast")


def call_function(funcName: str, *cols: Any) -> Column:
    """Calls a built-in or registered function by name."""
    return _call(funcName, *map(_of_column, cols))


def call_udf(udfName: str, *cols: Any) -> Column:
    """Calls a registered function by name."""
    return call_function(udfName, *cols)


def udf(f: Any = None, returnType: Any = None, *, useArrow: bool | None = None) -> Any:
    """Makes a function of values into a function of columns. It returns strings unless told otherwise."""
    if f is None or isinstance(f, (str, DataType)):
        return _functools.partial(udf, returnType=returnType if f is None else f, useArrow=useArrow)
    function = UserDefinedFunction(f, returnType)
    function._uses_arrow = useArrow
    return function


def _argument(value: Any, parameter: dict[str, Any]) -> Syntax:
    if isinstance(value, DataType):
        return _of_value(_types.to_ddl(value))
    if isinstance(value, dict):
        return _call("create_map", *(_of_value(str(part)) for entry in value.items() for part in entry))._syntax
    if not callable(value):
        return _of_value(value) if parameter["isValue"] else _of_column(value)
    names = [f"x_{next(_lambda_ids)}" for _ in _inspect.signature(value).parameters]
    return {"kind": "arrow", "parameters": names, "body": _of_value(value(*map(col, names)))}


def _define(name: str, help: str, parameters: list[dict[str, Any]]) -> Callable[..., Column]:
    parameters = [each | {"name": _RENAMED.get((name, each["name"]), each["name"])} for each in parameters]
    fixed = [each for each in parameters if not each["isRest"]]

    def function(*args: Any, **named: Any) -> Column:
        if len(fixed) < len(parameters):
            args = (
                (*args[: len(fixed)], *_engine.spread(args[len(fixed) :]))
                if len(args) > 1
                else tuple(_engine.spread(args))
            )
        values = [*args, *(named.pop(each["name"], None) for each in fixed[len(args) :])]
        if named or (len(fixed) == len(parameters) < len(values)):
            raise TypeError(f"{name}() takes ({', '.join(each['name'] for each in parameters)}).")
        while (
            values
            and values[-1] is None
            and (len(values) > len(args) or (len(values) <= len(fixed) and fixed[len(values) - 1]["isOptional"]))
        ):
            values.pop()
        given = zip(values, _itertools.chain(parameters, _itertools.cycle(parameters[-1:])), strict=False)
        return _call(
            name,
            *(_of_value(each.get("fallback")) if value is None else _argument(value, each) for value, each in given),
        )

    function.__name__ = function.__qualname__ = name
    function.__doc__ = help
    return function


def _ordering(name: str) -> Callable[..., Column]:
    return lambda col: getattr(Column(_of_column(col)), name)()


@_functools.cache
def _declared() -> dict[str, Callable[..., Column]]:
    orders = {name: _ordering(name) for name in _ORDERS}
    declared = {name: _define(name, *rest) for name, *rest in _engine.call("functions")}
    refused = {
        name: _Refusal(f"pyspark.sql.functions.{name}") for name in _engine.call("sparkFunctions") if name not in _OWN
    }
    return refused | declared | orders | {"mean": declared["avg"], "pow": declared["power"]}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [*_OWN, *_declared()]
    if name.startswith("_") or name not in _declared():
        raise AttributeError(phrase("noFunction", name))
    return _declared()[name]


def __dir__() -> list[str]:
    return __getattr__("__all__")


# This puts the names in `vars` too. A task has no engine to ask.
if _environment.is_driver:
    globals().update(_declared())
