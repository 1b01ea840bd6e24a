"""Helpers for a program's own stages."""

import functools
from collections.abc import Callable
from typing import Any

from pyspark.core.unsupported import refuse_methods
from pyspark.ml.param import Params as Identifiable

__all__ = ["DefaultParamsReadable", "DefaultParamsWritable", "Identifiable", "MLReadable", "MLWritable"]


def keyword_only(method: Callable[..., Any]) -> Callable[..., Any]:
    """Refuses positional arguments, and keeps the others in `self._input_kwargs`."""

    @functools.wraps(method)
    def wrapper(self: Any, *args: Any, **kwargs: Any) -> Any:
        if args:
            raise TypeError(f"Method {method.__name__} forces keyword arguments.")
        self._input_kwargs = kwargs
        return method(self, **kwargs)

    return wrapper


class DefaultParamsWritable:
    """May be inherited, but a program's own stage cannot be saved."""


class DefaultParamsReadable:
    """May be inherited, but a program's own stage cannot be loaded."""


MLWritable, MLReadable = DefaultParamsWritable, DefaultParamsReadable
refuse_methods(DefaultParamsWritable, "save write")
refuse_methods(DefaultParamsReadable, "load read")
