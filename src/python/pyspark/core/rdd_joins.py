"""The transformations that match the keys of several RDDs."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any

from pyspark._runtime.hashing import portable_hash
from pyspark._tasks import by_key
from pyspark._typing import T
from pyspark.core.call import Call, Work
from pyspark.core.rdd_by_key import Pairs
from pyspark.core.rdd_transformations import check_rdds, define_union, shared_partitioner

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD


def _cogroup(call: Call, rdds: list[Any], count: int | None, work: Work, keeps_partitioner: bool = True) -> RDD[Any]:
    """As in PySpark, a union and then a grouping: one map stage, or none if all are partitioned alike."""
    check_rdds(call, rdds)
    sizes = (rdd.getNumPartitions() for rdd in rdds[:-1])
    starts = None if shared_partitioner(rdds) else list(itertools.accumulate(sizes, initial=0))
    # PySpark freezes a child of each side here, so the sides themselves stay as they are.
    sides = [rdd._ship_steps() for rdd in rdds]
    gathered = define_union(
        call, rdds, (by_key.gather_sides, sides, starts), freezes=False, role="combine", traits=["keepsKeys", "packing"]
    )
    return gathered._by_key(call, gathered._partitioner(count, portable_hash), work, keeps_partitioner)


def _as_whole_groups(sides: int, finish: object) -> Work:
    return by_key.gather_keys, by_key.join_sides, (tuple(range(sides)),), finish


def _join(self: RDD[T], operation: str, other: Pairs, count: int | None, keeps_left: bool, keeps_right: bool) -> Pairs:
    return _cogroup(
        self._call(operation),
        [self, other],
        count,
        (by_key.match_sides, by_key.as_joined, (keeps_left, keeps_right)),
    )


def join(self: RDD[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """`(key, (left, right))` for every two pairs that have the same key."""
    return _join(self, "join", other, numPartitions, False, False)


def leftOuterJoin(self: RDD[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """A join that also keeps this RDD's unmatched pairs, with None on the right."""
    return _join(self, "leftOuterJoin", other, numPartitions, True, False)


def rightOuterJoin(self: RDD[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """A join that also keeps the other RDD's unmatched pairs, with None on the left."""
    return _join(self, "rightOuterJoin", other, numPartitions, False, True)


def fullOuterJoin(self: RDD[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """A join that keeps the unmatched pairs of both, with None on the other side."""
    return _join(self, "fullOuterJoin", other, numPartitions, True, True)


def cogroup(self: RDD[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """For each key, its values in this RDD and its values in the other."""
    return _cogroup(self._call("cogroup"), [self, other], numPartitions, _as_whole_groups(2, by_key.as_cogroups))


def groupWith(self: RDD[T], other: Pairs, *others: Pairs) -> Pairs:
    """A `cogroup` of any number of RDDs."""
    return _cogroup(
        self._call("groupWith"), [self, other, *others], None, _as_whole_groups(2 + len(others), by_key.as_cogroups)
    )


def subtractByKey(self: RDD[T], other: Pairs, numPartitions: int | None = None) -> Pairs:
    """The pairs whose keys are not in the other RDD."""
    return _cogroup(
        self._call("subtractByKey"), [self, other], numPartitions, (by_key.match_sides, by_key.as_left_only)
    )


def subtract(self: RDD[T], other: RDD[T], numPartitions: int | None = None) -> RDD[T]:
    """The records that are not in the other RDD."""
    return _compare(self, "subtract", other, numPartitions, (by_key.match_sides, by_key.as_left_only, (), True))


def intersection(self: RDD[T], other: RDD[T]) -> RDD[T]:
    """One of each record that is in both."""
    return _compare(self, "intersection", other, None, _as_whole_groups(2, by_key.as_common_keys))


def _compare(self: RDD[T], operation: str, other: RDD[T], count: int | None, work: Work) -> RDD[T]:
    call = self._call(operation)
    check_rdds(call, [other])
    return _cogroup(call, [self._keyed(call), other._keyed(call)], count, work, keeps_partitioner=False)
