"""The transformations that bring each key's values together."""

from __future__ import annotations

import copy
import functools
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from pyspark._runtime.hashing import portable_hash
from pyspark._tasks import actions, by_key, narrow, shuffle
from pyspark._typing import T, U
from pyspark.core.call import Call, step
from pyspark.core.partitioner import Partitioner
from pyspark.core.rdd_actions import merge_results

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD

Pairs: TypeAlias = "RDD[tuple[Any, Any]]"
Merge = Callable[[Any, Any], Any]
Place = Callable[[Any], int]


def partitionBy(self: RDD[T], numPartitions: int | None, partitionFunc: Place = portable_hash) -> Pairs:
    """Moves each pair to partition `partitionFunc(key) % numPartitions`, unless they are there already."""
    partitioner = self._partitioner(numPartitions, partitionFunc)
    if self.partitioner == partitioner:
        return cast("Pairs", self)
    return self._by_key(self._call("partitionBy"), partitioner, (shuffle.read,))


def _gather(
    self: RDD[T],
    call: Call,
    partitioner: Partitioner,
    before: tuple[Any, ...],
    after: tuple[Any, ...],
    *finish: Any,
    **options: Any,
) -> RDD[Any]:
    """Gathers keys on both sides of a shuffle, or just once where none is needed."""
    if self.partitioner == partitioner:
        return self._by_key(call, partitioner, (by_key.gather_keys, *before, *finish), **options)
    traits = ["keepsKeys", "packing"] if before[0] is by_key.group else ["keepsKeys"]
    combined = self._narrow(call, (by_key.gather_keys, *before), role="combine", traits=traits)
    return combined._by_key(call, partitioner, (by_key.gather_keys, *after, *finish), **options)


def _combine(
    self: RDD[T],
    call: Call,
    create: Callable[[Any], Any] | None,
    add: Merge,
    merge: Merge,
    count: int | None,
    place: Place,
) -> Pairs:
    return self._gather(
        call, self._partitioner(count, place), (by_key.combine, (create, add)), (by_key.combine, (None, merge))
    )


def reduceByKey(
    self: RDD[T], func: Merge, numPartitions: int | None = None, partitionFunc: Place = portable_hash
) -> Pairs:
    """Merges each key's values with `func`: within each partition first, so that less is shuffled."""
    return _combine(self, self._call("reduceByKey"), None, func, func, numPartitions, partitionFunc)


def combineByKey(
    self: RDD[T],
    createCombiner: Callable[[Any], Any],
    mergeValue: Merge,
    mergeCombiners: Merge,
    numPartitions: int | None = None,
    partitionFunc: Place = portable_hash,
) -> Pairs:
    """Starts a total from a key's first value in each partition, adds the others, and merges the totals."""
    call = self._call("combineByKey")
    return _combine(self, call, createCombiner, mergeValue, mergeCombiners, numPartitions, partitionFunc)


def aggregateByKey(
    self: RDD[T],
    zeroValue: Any,
    seqFunc: Merge,
    combFunc: Merge,
    numPartitions: int | None = None,
    partitionFunc: Place = portable_hash,
) -> Pairs:
    """Folds each key's values from `zeroValue` with `seqFunc` in each partition, and merges with `combFunc`."""
    create = functools.partial(_start_from, zeroValue, seqFunc)
    return _combine(self, self._call("aggregateByKey"), create, seqFunc, combFunc, numPartitions, partitionFunc)


def foldByKey(
    self: RDD[T], zeroValue: Any, func: Merge, numPartitions: int | None = None, partitionFunc: Place = portable_hash
) -> Pairs:
    """Like `reduceByKey`, starting from `zeroValue` in each partition."""
    create = functools.partial(_start_from, zeroValue, func)
    return _combine(self, self._call("foldByKey"), create, func, func, numPartitions, partitionFunc)


def groupByKey(self: RDD[T], numPartitions: int | None = None, partitionFunc: Place = portable_hash) -> Pairs:
    """Gathers each key's values. Every value crosses the shuffle, so prefer `reduceByKey` for totals."""
    return self._group(self._call("groupByKey"), numPartitions, partitionFunc)


def groupBy(
    self: RDD[T], f: Callable[[T], Any], numPartitions: int | None = None, partitionFunc: Place = portable_hash
) -> Pairs:
    """Gathers the records that have the same `f(record)`."""
    call = self._call("groupBy")
    return self._keyed(call, "keyBy", f)._group(call, numPartitions, partitionFunc)


def _group(self: RDD[T], call: Call, count: int | None, place: Place) -> Pairs:
    return self._gather(
        call,
        self._partitioner(count, place),
        (by_key.group, ()),
        (by_key.join_groups, ()),
        by_key.as_groups,
        traits=["grouping"],
    )


def _keyed(self: RDD[T], call: Call, operator: str = "asKey", f: Callable[[T], Any] | None = None) -> Pairs:
    return self._narrow(call, (narrow.each_record, operator, f), **step("makePairs"))


def distinct(self: RDD[T], numPartitions: int | None = None) -> RDD[T]:
    """One of each record. It needs a shuffle."""
    call = self._call("distinct")
    partitioner = self._partitioner(numPartitions, portable_hash)
    keep = (by_key.keep_keys, ())
    return self._keyed(call)._gather(call, partitioner, keep, keep, by_key.as_keys, keeps_partitioner=False)


def reduceByKeyLocally(self: RDD[T], func: Merge) -> dict[Any, Any]:
    """Merges each key's values into a dict on the driver, with no shuffle."""
    parts = self._on_all("reduceByKeyLocally", functools.partial(_reduce_pairs, func))
    return merge_results(lambda totals, more: _reduce_pairs(func, more.items(), totals), parts)


def lookup(self: RDD[T], key: Any) -> list[Any]:
    """The values of a key. With a partitioner, only one partition is read."""
    partitions = [self.partitioner(key)] if self.partitioner else None
    found = self._run("lookup", actions.on_all, functools.partial(_values_of, key), partitions=partitions)
    return list(chain.from_iterable(found))


def treeAggregate(
    self: RDD[T], zeroValue: U, seqOp: Callable[[U, T], U], combOp: Callable[[U, U], U], depth: int = 2
) -> U:
    """Like `aggregate`, but merges the partitions' results on the executors, in rounds, if there are many."""
    return _tree(self, "treeAggregate", zeroValue, seqOp, combOp, depth)


def treeReduce(self: RDD[T], f: Callable[[T, T], T], depth: int = 2) -> T:
    """Like `reduce`, but merges the partitions' results on the executors, in rounds, if there are many."""

    def merge(a: list[T], b: list[T]) -> list[T]:
        return [f(a[0], b[0])] if a and b else a or b

    for result in _tree(self, "treeReduce", [], lambda total, record: merge(total, [record]), merge, depth):
        return result
    raise ValueError("Cannot reduce empty RDD.")


def _tree(self: RDD[T], operation: str, zero: Any, add: Merge, merge: Merge, depth: int) -> Any:
    if depth < 1:
        raise ValueError(f"Depth cannot be smaller than 1 but got {depth}.")
    if (width := self.getNumPartitions()) == 0:
        return zero
    call = self._call(operation)
    fold = (narrow.whole_partition, functools.partial(_fold_partition, zero, add), False)
    totals = self._narrow(call, fold, **step("foldEachPartition"))
    scale = max(math.ceil(width ** (1 / depth)), 2)
    while width > scale + width / scale:
        width /= scale
        key = (narrow.each_record_by_partition, "map", _pair_with_group, int(width))
        keyed = totals._narrow(call, key, **step("chooseAGroup"))
        work = (by_key.gather_keys, by_key.combine, (None, merge))
        merged = keyed._by_key(call, Partitioner(int(width), portable_hash), work, **step("mergeEachGroup"))
        totals = merged._narrow(call, (narrow.each_record, "values"), **step("dropTheKeys"))
    return totals._reduce(operation, merge)


def _start_from(zero: Any, add: Merge, value: Any) -> Any:
    return add(copy.deepcopy(zero), value)


def _reduce_pairs(merge: Merge, pairs: Iterable[Any], totals: dict[Any, Any] | None = None) -> dict[Any, Any]:
    totals = totals or {}
    by_key.combine(totals, pairs, None, merge)
    return totals


def _values_of(key: Any, pairs: Iterable[Any]) -> list[Any]:
    return [pair[1] for pair in pairs if pair[0] == key]


def _fold_partition(zero: Any, add: Merge, records: Iterator[Any]) -> list[Any]:
    return [functools.reduce(add, records, zero)]


def _pair_with_group(partition: int, groups: int) -> Callable[[Any], tuple[int, Any]]:
    return lambda total: (partition % groups, total)
