"""Calls to the SQL engine. src/python/sql/service.ts is the other side."""

from collections.abc import Iterable
from typing import Any, cast

from py4j.protocol import Py4JJavaError
from pyspark import errors
from pyspark._runtime import gateway
from pyspark._runtime.calls import SqlCalls, checked_as


@checked_as(SqlCalls)
def call(name: Any, *args: Any) -> Any:
    try:
        return gateway.call(cast("Any", f"sql.{name}"), *args)
    except Py4JJavaError as error:
        details = vars(error)["_details"]
        if "Traceback" in details.get("stack", ""):
            exception = errors.PythonException(str(error))
        elif details["message"].startswith("[") and hasattr(errors, details["name"]):
            exception = getattr(errors, details["name"])(details["message"])
        else:
            raise
        vars(exception)["_details"] = details
        raise exception from None


def spread(args: Iterable[Any]) -> list[Any]:
    """Arguments that may be given one by one, or as one list."""
    items = list(args)
    return list(items[0]) if len(items) == 1 and isinstance(items[0], (list, set, tuple)) else items


def as_text(value: object) -> str:
    """A setting or a value as Java would print it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def listed(given: Any) -> Any:
    """One item or several as a list, and None as it is."""
    return given if given is None else spread([given])
