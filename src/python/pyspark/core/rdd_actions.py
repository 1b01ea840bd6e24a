"""The methods that run a job and bring its result to the driver."""

from __future__ import annotations

import functools
import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from pyspark._runtime import gateway
from pyspark._runtime.pickling import ship
from pyspark._tasks import actions
from pyspark._tasks.records import Records
from pyspark._typing import T, U

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD


def collect(self: RDD[T]) -> list[T]:
    """Brings every record to the driver, as a list."""
    return self._collect("collect")


def _collect(self: RDD[T], operation: str, partitions: Iterable[int] | None = None) -> list[T]:
    self._frozen_node()
    return list(
        chain.from_iterable(self._submit(operation, ship(({}, actions.pickled, (Records.to_list,))), partitions))
    )


def collectAsMap(self: RDD[T]) -> dict[Any, Any]:
    """Brings the pairs to the driver as a dict. A key's last value wins."""
    pairs: list[Any] = self._collect("collectAsMap")
    return dict(pairs)


def toLocalIterator(self: RDD[T], prefetchPartitions: bool = False) -> Iterator[T]:
    """Brings the records a partition at a time, with a job for each."""
    return chain.from_iterable(self._collect("toLocalIterator", [at]) for at in range(self.getNumPartitions()))


def count(self: RDD[T]) -> int:
    """How many records there are."""
    return self._count("count")


def _count(self: RDD[T], operation: str) -> int:
    return sum(self._run(operation, Records.count))


def take(self: RDD[T], num: int) -> list[T]:
    """The first `num` records. It reads one partition, then more if it must."""
    return _take(self, "take", num)


def _take(self: RDD[T], operation: str, wanted: int) -> list[T]:
    found: list[T] = []
    scanned, total = 0, self.getNumPartitions()
    while len(found) < wanted and scanned < total:
        progress = {"scanned": scanned, "total": total, "found": len(found), "wanted": wanted}
        partitions = gateway.call("rdd.nextTakeRound", progress)
        found += chain.from_iterable(self._run(operation, actions.take, wanted - len(found), partitions=partitions))
        scanned += len(partitions)
    return found[:wanted]


def first(self: RDD[T]) -> T:
    """The first record."""
    for record in _take(self, "first", 1):
        return record
    raise ValueError("RDD is empty")


def isEmpty(self: RDD[T]) -> bool:
    """Whether it has no records."""
    return not _take(self, "isEmpty", 1)


def top(self: RDD[T], num: int, key: Any = None) -> list[T]:
    """The `num` largest records, the largest first."""
    return _best(self, "top", functools.partial(heapq.nlargest, num, key=key))


def takeOrdered(self: RDD[T], num: int, key: Any = None) -> list[T]:
    """The `num` smallest records, the smallest first."""
    if num < 0:
        raise ValueError("top N cannot be negative.")
    if num == 0 or self.getNumPartitions() == 0:
        return []
    return _best(self, "takeOrdered", functools.partial(heapq.nsmallest, num, key=key))


def _best(self: RDD[T], operation: str, choose: Callable[[Iterable[Any]], list[Any]]) -> list[T]:
    return merge_results(lambda a, b: choose(a + b), self._on_all(operation, choose))


def _on_all(self: RDD[T], operation: str, function: Callable[[Iterable[Any]], U]) -> list[U]:
    return self._run(operation, actions.on_all, function)


def reduce(self: RDD[T], f: Callable[[T, T], T]) -> T:
    """Merges all the records with `f`: within each partition, then on the driver."""
    return self._reduce("reduce", f)


def _reduce(self: RDD[T], operation: str, f: Callable[[Any, Any], Any]) -> Any:
    return merge_results(f, list(chain.from_iterable(self._run(operation, actions.reduce, f))))


def fold(self: RDD[T], zeroValue: T, op: Callable[[T, T], T]) -> T:
    """Like `reduce`, starting from `zeroValue` in each partition and once more on the driver."""
    return functools.reduce(op, self._run("fold", actions.fold, zeroValue, op), zeroValue)


def aggregate(self: RDD[T], zeroValue: U, seqOp: Callable[[U, T], U], combOp: Callable[[U, U], U]) -> U:
    """Folds each partition with `seqOp`, then their results with `combOp`. Each fold starts from `zeroValue`."""
    return functools.reduce(combOp, self._run("aggregate", actions.fold, zeroValue, seqOp), zeroValue)


def foreach(self: RDD[T], f: Callable[[T], object]) -> None:
    """Calls `f` with each record, on the executors."""
    self._run("foreach", actions.for_each, f)


def foreachPartition(self: RDD[T], f: Callable[[Iterator[T]], object]) -> None:
    """Calls `f` with an iterator over each partition, on the executors."""
    self._run("foreachPartition", actions.for_partition, f)


def countByValue(self: RDD[T]) -> dict[T, int]:
    """How often each record occurs, as a dict on the driver."""
    return _tally(self, "countByValue", Counter)


def countByKey(self: RDD[T]) -> dict[Any, int]:
    """How many pairs each key has, as a dict on the driver. It needs no shuffle."""
    return _tally(self, "countByKey", _count_keys)


def _tally(self: RDD[T], operation: str, count: Callable[[Iterable[Any]], Counter[Any]]) -> dict[Any, int]:
    return defaultdict(int, merge_results(Counter.__iadd__, self._on_all(operation, count)))


def _count_keys(pairs: Iterable[Any]) -> Counter[Any]:
    return Counter(pair[0] for pair in pairs)


def merge_results(merge: Callable[[U, U], U], results: list[U]) -> U:
    if not results:
        raise ValueError("Can not reduce() empty RDD")
    return functools.reduce(merge, results)
