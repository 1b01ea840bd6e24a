"""The functions that an executor calls. src/python/executor/computations.ts is the other side."""

import functools
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pyspark import accumulators
from pyspark._runtime import gateway
from pyspark._runtime.pickling import dumps, dumps_records, unship
from pyspark._runtime.wire import Handle
from pyspark._tasks import inputs, records
from pyspark._tasks.inputs import Plan, open_plan

_unship_once = functools.cache(unship)
_iterators: list[Iterator[object]] = []


def run(plan: Plan, pickled: bytes) -> object:
    """Gives a partition to an action or a shuffle's writer."""
    steps, sink, args = unship(pickled)
    return sink(open_plan(plan, steps), *args)


def hold(plan: Plan) -> bytes:
    return dumps_records(open_plan(plan, {}).to_list())


def to_values(plan: Plan, convert: bytes | None) -> list[Any]:
    partition = open_plan(plan, {})
    return list(map(_unship_once(convert), partition.whole())) if convert else partition.to_list()


def call(function: bytes, args: list[object]) -> object:
    return _unship_once(function)(*args)


def start_iterator(function: bytes, inputs: Handle, args: list[object]) -> int:
    items = chain.from_iterable(iter(lambda: gateway.call("task.next", inputs), []))
    _iterators.append(iter(unship(function)(items, *args)))
    return len(_iterators) - 1


def advance_iterator(id: int) -> list[object]:
    """The next item in a list, which is empty at the end."""
    return list(islice(_iterators[id], 1))


def finish() -> None:
    """Reports the task's traces and accumulator updates, whether or not it succeeded, and forgets it."""
    try:
        for loop in records.open_loops:
            loop.close()
        traces = [(tap.handle, tap.count, tap.complete, tap.texts, tap.links) for tap in inputs.taps]
        updates = [(id, dumps(copy._value)) for id, copy in accumulators.task_copies.items()]
        gateway.call("task.report", traces, updates)
    finally:
        records.open_loops.clear()
        _iterators.clear()
        # These lead back to the taps, and would keep the records until the next search for cycles.
        for tap in inputs.taps:
            tap.parentage = None
        inputs.taps.clear()
        accumulators.task_copies.clear()
        _unship_once.cache_clear()
