"""What actions do with each partition."""

import sys
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from pyspark._runtime import failures
from pyspark._runtime.formulas import is_addition
from pyspark._runtime.pickling import dumps
from pyspark._runtime.preview import preview
from pyspark._tasks import sampling
from pyspark._tasks.records import Records


def pickled(records: Records, action: Callable[..., object], *args: Any) -> bytes:
    return dumps(action(records, *args))


def on_all(records: Records, function: Callable[[Iterable[Any]], object]) -> object:
    return function(records.whole())


def on_iterator(records: Records, function: Callable[..., Iterable[Any]]) -> list[Any]:
    return list(function(iter(records)))


def take(records: Records, count: int) -> list[Any]:
    return list(islice(records, min(count, sys.maxsize)))


def fold(records: Records, zero: Any, function: Callable[[Any, Any], Any]) -> Any:
    return reduce(records, function, [zero])[0]


def reduce(records: Records, function: Callable[[Any, Any], Any], start: Iterable[Any] = ()) -> list[Any]:
    """The total, in a list that is empty if there is nothing to start from."""
    total = list(start)
    rest = iter(records.whole("add" if is_addition(function) else "yield", total))
    total += islice(rest, 1 - len(total))
    for record in rest:
        try:
            total[0] = function(total[0], record)
        except Exception as error:
            failures.annotate(error, culprit={"rdd": records.tap.rdd, "record": preview(record)})
            raise
    return total


def for_each(records: Records, function: Callable[[Any], object]) -> None:
    fold(records, None, lambda _, record: function(record))


def for_partition(records: Records, function: Callable[..., object]) -> None:
    result = function(iter(records))
    if isinstance(result, Iterable):
        for _ in result:
            pass


def sample_keys(records: Records, fraction: float) -> list[Any]:
    """The sample from which a sort chooses its bounds."""
    draw = sampling.generator_for(1, records.tap.partition).random
    return [pair[0] for pair in records.whole() if draw() < fraction]


def to_lines(records: Records) -> bytes:
    return b"".join(
        record + b"\n" if isinstance(record, bytes) else f"{record!s}\n".encode() for record in records.whole()
    )
