"""The transformations that sort."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, Any, cast

from pyspark._runtime.hashing import portable_hash
from pyspark._tasks import actions, narrow, shuffle
from pyspark._typing import T
from pyspark._tasks.records import Records
from pyspark.core.call import Call, step
from pyspark.core.partitioner import Partitioner, RangeFunction
from pyspark.core.rdd_by_key import Pairs, Place

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD

Key = Callable[[Any], Any]

_SAMPLES_PER_PARTITION = 20


def sortByKey(
    self: RDD[T], ascending: bool = True, numPartitions: int | None = None, keyfunc: Key | None = None
) -> Pairs:
    """Sorts pairs by key. Two jobs run at once, to count and to sample, so that the ranges come out even."""
    return self._sort(self._call("sortByKey"), ascending, numPartitions, keyfunc, drops_keys=False)


def sortBy(
    self: RDD[T], keyfunc: Callable[[T], Any], ascending: bool = True, numPartitions: int | None = None
) -> RDD[T]:
    """Sorts by `keyfunc(record)`. Two jobs run at once, to count and to sample, so that the ranges are even."""
    call = self._call("sortBy")
    return self._keyed(call, "keyBy", keyfunc)._sort(call, ascending, numPartitions, None, drops_keys=True)


def repartitionAndSortWithinPartitions(
    self: RDD[T],
    numPartitions: int | None = None,
    partitionFunc: Place = portable_hash,
    ascending: bool = True,
    keyfunc: Key | None = None,
) -> Pairs:
    """Moves pairs as `partitionBy` does, and sorts each partition by key."""
    partitioner = self._partitioner(numPartitions, partitionFunc)
    work = (shuffle.read_sorted, keyfunc, ascending, False)
    return self._by_key(self._call("repartitionAndSortWithinPartitions"), partitioner, work)


def _sort(self: RDD[T], call: Call, ascending: bool, wanted: int | None, key: Key | None, drops_keys: bool) -> RDD[Any]:
    count = self._partitioner(wanted, portable_hash).numPartitions
    work = (shuffle.read_sorted, key, ascending, drops_keys)
    if count == 1:
        single = self._merge(call, 1, **step("mergePartitions")) if self.getNumPartitions() > 1 else self
        return single._narrow(call, work, not drops_keys)
    total = sum(self._run(call.operation, Records.count, is_sampling=True))
    if total == 0:
        return self._narrow(call, (narrow.each_record, "values")) if drops_keys else cast("Pairs", self)
    fraction = min(count * _SAMPLES_PER_PARTITION / total, 1.0)
    samples = sorted(
        chain.from_iterable(self._run(call.operation, actions.sample_keys, fraction, is_sampling=True)), key=key
    )
    bounds = [samples[len(samples) * at // count] for at in range(1, count)]
    return self._by_key(
        call,
        Partitioner(count, RangeFunction(bounds, key, bool(ascending))),
        work,
        not drops_keys,
        traits=["sorting"],
    )
