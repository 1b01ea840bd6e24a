"""The transformations of a stream that look back over earlier batches: windows and state."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from pyspark._runtime.phrases import phrase
from pyspark._typing import T
from pyspark.core.rdd import RDD
from pyspark.resultiterable import ResultIterable
from pyspark.streaming._batches import AnyRDD, milliseconds, step, union
from pyspark.streaming._stateless import Merge, Pairs, under_one_key, with_one

if TYPE_CHECKING:
    from pyspark.streaming.dstream import DStream

# A `WindowSize` of src/streaming/core/operators.ts.
Size = dict[str, int | None]
Keep = Callable[[tuple[Any, Any]], object]


def window(self: DStream[T], windowDuration: float, slideDuration: float | None = None) -> DStream[T]:
    """Every `slideDuration` seconds, the records of the last `windowDuration`."""
    return _window(self, "window", _size(windowDuration, slideDuration))._named()


def reduceByWindow(
    self: DStream[T], reduceFunc: Merge, invReduceFunc: Merge | None, windowDuration: float, slideDuration: float
) -> DStream[T]:
    """One record for each window: all its records, merged."""
    size = _size(windowDuration, slideDuration)
    return _reduce_all(self, "reduceByWindow", under_one_key, reduceFunc, invReduceFunc, size)


def countByWindow(self: DStream[T], windowDuration: float, slideDuration: float) -> DStream[int]:
    """One record for each window: how many it has. It needs `ssc.checkpoint`."""
    return _reduce_all(self, "countByWindow", _tally, operator.add, operator.sub, _size(windowDuration, slideDuration))


def countByValueAndWindow(
    self: DStream[T], windowDuration: float, slideDuration: float, numPartitions: int | None = None
) -> DStream[tuple[T, int]]:
    """Each distinct record of a window, and how often it occurs there. It needs `ssc.checkpoint`."""
    operation, size = "countByValueAndWindow", _size(windowDuration, slideDuration)
    ones = self._derive(operation, lambda rdd: step(rdd.map, with_one))
    return _slide(ones, operation, operator.add, operator.sub, size, numPartitions, _is_counted)._named()


def groupByKeyAndWindow(
    self: DStream[T], windowDuration: float, slideDuration: float, numPartitions: int | None = None
) -> Pairs:
    """Each key's values in a window. It needs `ssc.checkpoint`."""
    operation, size = "groupByKeyAndWindow", _size(windowDuration, slideDuration)
    lists = self._derive(operation, lambda rdd: step(rdd.mapValues, _in_list))
    grouped = _slide(lists, operation, operator.iadd, _without_start, size, numPartitions)
    return grouped._derive(operation, lambda rdd: rdd.mapValues(ResultIterable))._named()


def reduceByKeyAndWindow(
    self: DStream[T],
    func: Merge,
    invFunc: Merge | None,
    windowDuration: float,
    slideDuration: float | None = None,
    numPartitions: int | None = None,
    filterFunc: Keep | None = None,
) -> Pairs:
    """
    Merges each key's values in a window. With `invFunc`, which needs `ssc.checkpoint`, a window of five slides or
    more is made from the last by taking out what leaves it. A key then stays unless `filterFunc` drops it.
    """
    if invFunc and not callable(invFunc):
        raise TypeError(phrase("inverseSecond"))
    size = _size(windowDuration, slideDuration)
    return _slide(self, "reduceByKeyAndWindow", func, invFunc, size, numPartitions, filterFunc)._named()


def updateStateByKey(
    self: DStream[T],
    updateFunc: Callable[[list[Any], Any], Any],
    numPartitions: int | None = None,
    initialRDD: RDD[tuple[Any, Any]] | Iterable[tuple[Any, Any]] | None = None,
) -> Pairs:
    """
    Keeps a state for each key. In every batch `updateFunc` gets each key's new values, if any, and its state, None
    at first. Returning None forgets the key. It needs `ssc.checkpoint`.
    """
    rdds, count = self._ssc._rdds, self._partitions(numPartitions)
    initial = initialRDD if initialRDD is None or isinstance(initialRDD, RDD) else self._sc.parallelize(initialRDD)

    def update(previous: int | None, arrivals: int) -> AnyRDD:
        states, values = rdds.get(previous) or initial, rdds[arrivals]
        if states is None:
            return step(values.groupByKey, count).flatMapValues(functools.partial(_first_state, updateFunc))
        grouped = step(lambda: states.cogroup(values.partitionBy(count), count))
        return grouped.flatMapValues(functools.partial(_next_state, updateFunc))

    return self._ssc._define("streaming.stateful", "updateStateByKey", update, self._stream)._named()


def _window(self: DStream[T], operation: str, size: Size) -> DStream[T]:
    rdds, sc = self._ssc._rdds, self._sc
    return self._ssc._define(
        "streaming.windowed", operation, lambda keys: union(sc, rdds.all(keys)), self._stream, size
    )


def _reduce_all(
    self: DStream[T], operation: str, to_pair: Callable[[T], Any], merge: Merge, inverse: Merge | None, size: Size
) -> DStream[Any]:
    keyed = self._derive(operation, lambda rdd: step(rdd.map, to_pair))
    return _slide(keyed, operation, merge, inverse, size, 1)._derive(operation, RDD.values)._named()


def _slide(
    self: DStream[T],
    operation: str,
    merge: Merge,
    inverse: Merge | None,
    size: Size,
    count: int | None,
    keep: Keep | None = None,
) -> Pairs:
    rdds, sc, count = self._ssc._rdds, self._sc, self._partitions(count)

    def reduce(rdd: AnyRDD) -> AnyRDD:
        return rdd.reduceByKey(merge, count)

    def total(parts: list[AnyRDD]) -> AnyRDD:
        return reduce(step(union, sc, parts))

    def take_out(window: AnyRDD, leaving: list[AnyRDD]) -> AnyRDD:
        joined = window.leftOuterJoin(leaving[0] if len(leaving) == 1 else total(leaving), count)
        return joined.mapValues(functools.partial(_take_out, inverse))

    def update(previous: int | None, leaving: list[int], entering: list[int]) -> AnyRDD:
        parts = rdds.all(entering)
        if window := rdds.get(previous):
            kept = step(take_out, window, rdds.all(leaving)) if leaving else window
            parts = [kept, *parts] if len(parts) <= 1 else [kept, step(total, parts)]
        return step(total, parts).filter(keep) if keep else total(parts)

    reduced = self._derive(operation, reduce)
    if not inverse:
        return _window(reduced, operation, size)._derive(operation, reduce)
    return self._ssc._define("streaming.reducedWindow", operation, update, reduced._stream, size)


def _size(window: float, slide: float | None) -> Size:
    return {
        "windowMs": milliseconds(window, "The window duration"),
        "slideMs": None if slide is None else milliseconds(slide, "The slide duration"),
    }


def _tally(_: object) -> tuple[int, int]:
    return 1, 1


def _is_counted(pair: tuple[Any, int]) -> bool:
    return pair[1] > 0


def _in_list(value: T) -> list[T]:
    return [value]


def _without_start(values: list[T], start: list[T]) -> list[T]:
    return values[len(start) :]


def _take_out(inverse: Any, joined: tuple[Any, Any]) -> Any:
    total, leaving = joined
    return total if leaving is None else inverse(total, leaving)


def _first_state(update: Callable[[list[Any], Any], Any], values: Iterable[Any]) -> list[Any]:
    return _next_state(update, ((), values))


def _next_state(update: Callable[[list[Any], Any], Any], groups: tuple[Iterable[Any], Iterable[Any]]) -> list[Any]:
    states, values = groups
    state = update(list(values), next(iter(states), None))
    return [] if state is None else [state]
