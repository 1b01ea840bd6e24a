"""`sc` and `spark`, which start when first used, so that a program is free to make its own instead."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from pyspark.core.context import SparkContext


class ReadyMade:
    """Passes for the object that `make` gives, and puts that in its own place once it is used."""

    def __init__(self, name: str, namespace: dict[str, Any], make: Callable[[], object]) -> None:
        def resolve() -> object:
            is_new = SparkContext._active_spark_context is None
            made = make()
            if is_new and (context := SparkContext._active_spark_context):
                context._is_ready_made = True
            if namespace.get(name) is self:
                namespace[name] = made
            return made

        object.__setattr__(self, "resolve", resolve)

    def __getattribute__(self, attribute: str) -> Any:
        if attribute == "stop" and SparkContext._active_spark_context is None:
            return lambda: None
        return getattr(object.__getattribute__(self, "resolve")(), attribute)

    def __repr__(self) -> str:
        return self.__repr__()

    def __enter__(self) -> object:
        return self.__enter__()

    def __exit__(self, *error: object) -> None:
        self.__exit__(*error)


def provide(namespace: dict[str, Any]) -> None:
    makers: dict[str, Callable[[], object]] = {
        "sc": SparkContext.getOrCreate,
        "spark": lambda: import_module("pyspark.sql").SparkSession.builder.getOrCreate(),
        "sqlContext": lambda: import_module("pyspark.sql").SQLContext(SparkContext.getOrCreate()),
    }
    namespace.update({name: ReadyMade(name, namespace, make) for name, make in makers.items()})
