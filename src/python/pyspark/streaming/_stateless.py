"""The transformations that see one batch at a time."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeAlias

from pyspark._runtime.hashing import portable_hash
from pyspark._typing import T, U
from pyspark.core.rdd import RDD
from pyspark.streaming._batches import AnyRDD, step, with_time

if TYPE_CHECKING:
    from pyspark.streaming.dstream import DStream

Pairs: TypeAlias = "DStream[tuple[Any, Any]]"
Merge = Callable[[Any, Any], Any]


def _derive(self: DStream[T], operation: str, build: Callable[..., AnyRDD], *others: object) -> DStream[Any]:
    """A stream with no name yet, whose every RDD is `build` of this one's and the others'."""
    return self._ssc._transformed(operation, [self, *others], lambda _, *rdds: build(*rdds))


def _each(self: DStream[T], operation: str, *args: object) -> DStream[Any]:
    """Calls the RDD method of the same name."""
    return self._derive(operation, operator.methodcaller(operation, *args))._named()


def _partitions(self: DStream[T], count: int | None) -> int:
    return self._sc.defaultParallelism if count is None else count


def map(self: DStream[T], f: Callable[[T], U], preservesPartitioning: bool = False) -> DStream[U]:
    """Makes one record from each: `f(record)`."""
    return _each(self, "map", f, preservesPartitioning)


def flatMap(self: DStream[T], f: Callable[[T], Iterable[U]], preservesPartitioning: bool = False) -> DStream[U]:
    """Makes any number of records from each: the items of `f(record)`."""
    return _each(self, "flatMap", f, preservesPartitioning)


def filter(self: DStream[T], f: Callable[[T], object]) -> DStream[T]:
    """Keeps the records for which `f` is true."""
    return _each(self, "filter", f)


def mapValues(self: DStream[T], f: Callable[[Any], Any]) -> Pairs:
    """Changes each pair's value."""
    return _each(self, "mapValues", f)


def flatMapValues(self: DStream[T], f: Callable[[Any], Iterable[Any]]) -> Pairs:
    """Pairs each key with every item of `f(value)`."""
    return _each(self, "flatMapValues", f)


def mapPartitions(
    self: DStream[T], f: Callable[[Iterator[T]], Iterable[U]], preservesPartitioning: bool = False
) -> DStream[U]:
    """Calls `f` once for each partition of each batch."""
    return _each(self, "mapPartitions", f, preservesPartitioning)


def mapPartitionsWithIndex(
    self: DStream[T], f: Callable[[int, Iterator[T]], Iterable[U]], preservesPartitioning: bool = False
) -> DStream[U]:
    """As `mapPartitions`, and `f` is told the partition's number first."""
    return _each(self, "mapPartitionsWithIndex", f, preservesPartitioning)


def glom(self: DStream[T]) -> DStream[list[T]]:
    """Makes each partition into one list."""
    return _each(self, "glom")


def repartition(self: DStream[T], numPartitions: int) -> DStream[T]:
    """Shuffles each batch into this many partitions."""
    return _each(self, "repartition", numPartitions)


def partitionBy(self: DStream[T], numPartitions: int, partitionFunc: Callable[[Any], int] = portable_hash) -> Pairs:
    """Moves each pair to its key's partition."""
    return _each(self, "partitionBy", numPartitions, partitionFunc)


def reduceByKey(self: DStream[T], func: Merge, numPartitions: int | None = None) -> Pairs:
    """Merges each key's values within a batch."""
    return _each(self, "reduceByKey", func, self._partitions(numPartitions))


def combineByKey(
    self: DStream[T],
    createCombiner: Callable[[Any], Any],
    mergeValue: Merge,
    mergeCombiners: Merge,
    numPartitions: int | None = None,
) -> Pairs:
    """The general aggregation of each key's values within a batch."""
    return _each(self, "combineByKey", createCombiner, mergeValue, mergeCombiners, self._partitions(numPartitions))


def groupByKey(self: DStream[T], numPartitions: int | None = None) -> Pairs:
    """Gathers each key's values within a batch."""
    return _each(self, "groupByKey", self._partitions(numPartitions))


def reduce(self: DStream[T], func: Callable[[T, T], T]) -> DStream[T]:
    """One record for each batch that has any: all of them, merged."""
    return self._derive("reduce", lambda rdd: _reduce(rdd, func))._named()


def count(self: DStream[T]) -> DStream[int]:
    """One record for each batch that has a partition: how many records it has."""
    return self._derive("count", lambda rdd: _reduce(step(rdd.mapPartitions, _size), operator.add))._named()


def countByValue(self: DStream[T]) -> DStream[tuple[T, int]]:
    """Each distinct record of a batch, and how often it occurs there."""
    count = self._partitions(None)
    return self._derive("countByValue", lambda rdd: step(rdd.map, with_one).reduceByKey(operator.add, count))._named()


def transform(self: DStream[T], func: Callable[[RDD[T]], RDD[U]] | Callable[[datetime, RDD[T]], RDD[U]]) -> DStream[U]:
    """Makes each batch's RDD with `func(rdd)` or `func(time, rdd)`, which runs on the driver."""
    return self._ssc._transformed("transform", [self], with_time(func, 1, "transform"))._named()


def transformWith(
    self: DStream[T], func: Callable[..., RDD[U]], other: DStream[Any], keepSerializer: bool = False
) -> DStream[U]:
    """As `transform`, with the other stream's RDD of the same batch as the last argument."""
    return self._ssc._transformed("transformWith", [self, other], with_time(func, 2, "transformWith"))._named()


def union(self: DStream[T], other: DStream[U]) -> DStream[T | U]:
    """The records of both streams, batch by batch."""
    return self._derive("union", RDD.union, other)._named()


def _match(self: DStream[T], operation: str, other: Pairs, count: int | None) -> Pairs:
    count = self._partitions(count)
    return self._derive(operation, lambda left, right: getattr(left, operation)(right, count), other)._named()


def cogroup(self: DStream[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """For each key of a batch, its values in this stream and its values in the other."""
    return _match(self, "cogroup", other, numPartitions)


def join(self: DStream[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """Joins each batch with the other stream's batch of the same time."""
    return _match(self, "join", other, numPartitions)


def leftOuterJoin(self: DStream[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """A join that also keeps this stream's unmatched pairs."""
    return _match(self, "leftOuterJoin", other, numPartitions)


def rightOuterJoin(self: DStream[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """A join that also keeps the other stream's unmatched pairs."""
    return _match(self, "rightOuterJoin", other, numPartitions)


def fullOuterJoin(self: DStream[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """A join that keeps the unmatched pairs of both."""
    return _match(self, "fullOuterJoin", other, numPartitions)


def _reduce(rdd: AnyRDD, merge: Merge) -> AnyRDD:
    return step(lambda: rdd.map(under_one_key).reduceByKey(merge, 1)).values()


def _size(records: Iterable[object]) -> list[int]:
    return [sum(1 for _ in records)]


def with_one(record: T) -> tuple[T, int]:
    return record, 1


def under_one_key(record: T) -> tuple[int, T]:
    return 1, record
