"""The RDDs of batches: making them on behalf of the user's calls, and keeping them while the driver needs them."""

import inspect
import itertools
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from pyspark._runtime import failures, sources
from pyspark._runtime.phrases import phrase
from pyspark._runtime.pickling import dumps
from pyspark._runtime.wire import Callback
from pyspark._tasks import narrow
from pyspark._tasks.sources import read_slice
from pyspark._typing import T
from pyspark.core.call import Call
from pyspark.core.context import SparkContext
from pyspark.core.rdd import RDD
from pyspark.core.rdd_transformations import define_union

AnyRDD = RDD[Any]


class BatchRDDs:
    """The driver knows each RDD by its node and a key."""

    def __init__(self) -> None:
        self._rdds: dict[int, AnyRDD] = {}
        self._keys = itertools.count()
        # Whether a function of a batch is running, which cannot wait for that batch to end.
        self.is_in_batch = False

    def __getitem__(self, key: int) -> AnyRDD:
        return self._rdds[key]

    def get(self, key: int | None) -> AnyRDD | None:
        return None if key is None else self._rdds[key]

    def all(self, keys: Iterable[int]) -> list[AnyRDD]:
        return [self._rdds[key] for key in keys]

    def before_caching(self, key: int) -> None:
        rdd = self._rdds[key]
        rdd._frozen_node()
        rdd.is_cached = True

    def forget(self, keys: list[int]) -> None:
        for key in keys:
            self._rdds.pop(key, None)

    def callback(self, operation: str, function: Callable[..., object], makes_rdd: bool = True) -> Callback:
        """Runs the function in later batches, on behalf of the call that the user is making now."""
        errand = sources.Errand(operation, sources.call_site())

        def run(*args: object) -> object:
            was_in_batch, self.is_in_batch = self.is_in_batch, True
            try:
                made = sources.on_errand(errand, function, *args)
            finally:
                self.is_in_batch = was_in_batch
            return self._keep(made, errand) if makes_rdd and made is not None else None

        return Callback(run)

    def _keep(self, rdd: object, errand: sources.Errand) -> dict[str, object]:
        if not isinstance(rdd, RDD):
            error = TypeError(phrase("mustReturnRdd", errand.operation, type(rdd).__name__))
            failures.annotate(error, site=errand.site)
            raise error
        self._rdds[key := next(self._keys)] = rdd
        return {"node": rdd._node, "key": key}


def step(function: Callable[..., T], *args: object) -> T:
    """Calls a function whose RDDs are steps inside the user's call, and not its result."""
    errand = sources.current_errand()
    return sources.on_errand(errand._replace(is_step=True), function, *args) if errand else function(*args)


def union(context: SparkContext, rdds: list[AnyRDD]) -> AnyRDD:
    """Unlike `sc.union`, it keeps a partitioner that all share."""
    return define_union(Call(context, "union"), rdds, (narrow.concatenate,)) if rdds else context.emptyRDD()


def from_partitions(context: SparkContext, partitions: Iterable[list[Any]]) -> AnyRDD:
    return Call(context, "receive").define(("slices", list(map(dumps, partitions))), (read_slice,))


def milliseconds(seconds: object, what: str) -> int:
    if not isinstance(seconds, Real):
        raise TypeError(phrase("needsSeconds", what, repr(seconds)))
    return round(float(seconds) * 1000)


def with_time(function: Callable[..., Any], rdds: int, operation: str) -> Callable[..., Any]:
    """A function of the batch's time and its RDDs, from one that may not take the time."""
    if not callable(function):
        raise TypeError(phrase("needsFunction", operation, repr(function)))
    kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    taken = sum(parameter.kind in kinds for parameter in inspect.signature(function).parameters.values())
    return (lambda _, *args: function(*args)) if taken == rdds else function
