"""The transformations that do not look at keys' places."""

from __future__ import annotations

import functools
import itertools
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from pyspark._runtime.phrases import phrase
from pyspark._runtime.wire import Handle
from pyspark._tasks import narrow, shuffle
from pyspark._tasks.records import Records
from pyspark._typing import K, T, U
from pyspark.core.call import Call, Work
from pyspark.core.partitioner import Partitioner

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD


def _each(
    self: RDD[T], operator: str, f: Callable[..., Any] | None, keeps_partitioner: bool = False, *traits: str
) -> RDD[Any]:
    work = (narrow.each_record, operator, f)
    return self._narrow(self._call(operator), work, keeps_partitioner, traits=traits)


def map(self: RDD[T], f: Callable[[T], U], preservesPartitioning: bool = False) -> RDD[U]:
    """Makes one record from each: `f(record)`."""
    return _each(self, "map", f, preservesPartitioning, "mapping")


def flatMap(self: RDD[T], f: Callable[[T], Iterable[U]], preservesPartitioning: bool = False) -> RDD[U]:
    """Makes any number of records from each: the items of `f(record)`."""
    return _each(self, "flatMap", f, preservesPartitioning)


def filter(self: RDD[T], f: Callable[[T], object]) -> RDD[T]:
    """Keeps the records for which `f` is true."""
    return _each(self, "filter", f, True, "filtering", "keepsKeys")


def keyBy(self: RDD[T], f: Callable[[T], K]) -> RDD[tuple[K, T]]:
    """Makes each record a pair: `(f(record), record)`."""
    return _each(self, "keyBy", f)


def keys(self: RDD[T]) -> RDD[Any]:
    """The key of each pair."""
    return _each(self, "keys", None)


def values(self: RDD[T]) -> RDD[Any]:
    """The value of each pair."""
    return _each(self, "values", None)


def mapValues(self: RDD[T], f: Callable[[Any], Any]) -> RDD[tuple[Any, Any]]:
    """Changes each pair's value. Keys stay where they are, so the partitioner is kept."""
    return _each(self, "mapValues", f, True, "mapping", "keepsKeys")


def flatMapValues(self: RDD[T], f: Callable[[Any], Iterable[Any]]) -> RDD[tuple[Any, Any]]:
    """Pairs each key with every item of `f(value)`."""
    return _each(self, "flatMapValues", f, True, "keepsKeys")


def _whole(
    self: RDD[T], operation: str, f: Callable[..., Any], with_index: bool, keeps_partitioner: bool = False
) -> RDD[Any]:
    return self._narrow(
        self._call(operation), (narrow.whole_partition, f, with_index), keeps_partitioner, traits=["opaque"]
    )


def mapPartitions(self: RDD[T], f: Callable[[Iterator[T]], Iterable[U]], preservesPartitioning: bool = False) -> RDD[U]:
    """Calls `f` once for each partition, with an iterator over its records."""
    return _whole(self, "mapPartitions", f, False, preservesPartitioning)


def mapPartitionsWithIndex(
    self: RDD[T], f: Callable[[int, Iterator[T]], Iterable[U]], preservesPartitioning: bool = False
) -> RDD[U]:
    """Calls `f` once for each partition, with its number and an iterator over its records."""
    return _whole(self, "mapPartitionsWithIndex", f, True, preservesPartitioning)


def mapPartitionsWithSplit(
    self: RDD[T], f: Callable[[int, Iterator[T]], Iterable[U]], preservesPartitioning: bool = False
) -> RDD[U]:
    """The old name of `mapPartitionsWithIndex`."""
    warnings.warn("mapPartitionsWithSplit is deprecated; use mapPartitionsWithIndex instead", FutureWarning, 2)
    return self.mapPartitionsWithIndex(f, preservesPartitioning)


def glom(self: RDD[T]) -> RDD[list[T]]:
    """Makes each partition into one list."""
    return self._narrow(self._call("glom"), (narrow.whole_partition, narrow.glom, False), traits=["condensing"])


def pipe(self: RDD[T], command: str, env: dict[str, str] | None = None, checkCode: bool = False) -> RDD[str]:
    """Sends each partition's records through a command, a line each."""
    return _whole(self, "pipe", functools.partial(narrow.pipe, command, env or {}, checkCode), False)


def zipWithIndex(self: RDD[T]) -> RDD[tuple[T, int]]:
    """Pairs each record with its position. A job first counts the partitions, if there are several."""
    sizes = self._run("zipWithIndex", Records.count) if self.getNumPartitions() > 1 else []
    return _numbered(self, "zipWithIndex", [0, *itertools.accumulate(sizes)], 1)


def zipWithUniqueId(self: RDD[T]) -> RDD[tuple[T, int]]:
    """Pairs each record with a number that no other has. It needs no job, but leaves gaps."""
    count = self.getNumPartitions()
    return _numbered(self, "zipWithUniqueId", range(count), count)


def _numbered(self: RDD[T], operation: str, starts: list[int] | range, step: int) -> RDD[Any]:
    return self._narrow(self._call(operation), (narrow.each_record_by_partition, "map", narrow.numberer, starts, step))


def union(self: RDD[T], other: RDD[U]) -> RDD[T | U]:
    """The partitions of both, one after the other. Duplicates stay."""
    return define_union(self._call("union"), [self, other], (narrow.concatenate,))


def __add__(self: RDD[T], other: RDD[U]) -> RDD[T | U]:
    return self.union(other)


def cartesian(self: RDD[T], other: RDD[U]) -> RDD[tuple[T, U]]:
    """Every pair of a record from this and one from the other."""
    call = self._call("cartesian")
    nodes = frozen_nodes(call, [self, other])
    return call.define(("cartesian", *nodes), (narrow.cartesian, self._batch_size, other._batch_size))


def zip(self: RDD[T], other: RDD[U]) -> RDD[tuple[T, U]]:
    """Pairs the records of two RDDs that have the same partitions, each of the same size."""
    call = self._call("zip")
    nodes = frozen_nodes(call, [self, other])
    if self.getNumPartitions() != other.getNumPartitions():
        raise ValueError("Can only zip with RDD which has the same number of partitions")
    return call.define(("zip", nodes), (narrow.zip_parents,))


def coalesce(self: RDD[T], numPartitions: int, shuffle: bool = False) -> RDD[T]:
    """Merges partitions into fewer, with no shuffle unless one is asked for."""
    call = self._call("coalesce")
    return _deal(self, call, numPartitions) if shuffle else self._merge(call, numPartitions)


def repartition(self: RDD[T], numPartitions: int) -> RDD[T]:
    """Shuffles the records into this many partitions, ten at a time."""
    return _deal(self, self._call("repartition"), numPartitions)


def _merge(self: RDD[T], call: Call, count: int, **label: Any) -> RDD[T]:
    merged = call.define(("coalesce", self._frozen_node(), _positive(count)), (narrow.concatenate,), **label)
    merged._batch_size = self._batch_size
    return merged


def _deal(self: RDD[T], call: Call, count: int) -> RDD[T]:
    writer = self._ship_sink(shuffle.write_in_turn, _positive(count))
    dealt = call.define(("shuffle", self._node, count, writer, None, False), (shuffle.read,), traits=["dealing"])
    dealt._batch_size = shuffle.DEALT_TOGETHER
    return dealt


def _positive(count: int) -> int:
    if not count > 0:
        raise ValueError("Number of partitions must be positive.")
    return count


def check_rdds(call: Call, rdds: list[Any]) -> None:
    from pyspark.core.rdd import RDD

    for rdd in rdds:
        if not isinstance(rdd, RDD):
            raise TypeError(phrase("needsRdd", call.operation, type(rdd).__name__))
        rdd.ctx._check_running()


def frozen_nodes(call: Call, rdds: list[Any]) -> list[Handle]:
    check_rdds(call, rdds)
    return [rdd._frozen_node() for rdd in rdds]


def shared_partitioner(rdds: list[Any]) -> Partitioner | None:
    """A union keeps it, and joins the partitions that have the same number."""
    first = rdds[0].partitioner
    return first if all(rdd.partitioner == first for rdd in rdds) else None


def define_union(call: Call, rdds: list[Any], work: Work, freezes: bool = True, **label: Any) -> RDD[Any]:
    nodes = frozen_nodes(call, rdds) if freezes else [rdd._node for rdd in rdds]
    union = call.define(("union", nodes, shared_partitioner(rdds) is not None), work, **label)
    union.partitioner = shared_partitioner(rdds)
    if len(sizes := {rdd._batch_size for rdd in rdds}) == 1:
        union._batch_size = sizes.pop()
    return union
