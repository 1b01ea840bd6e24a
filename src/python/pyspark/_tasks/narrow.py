"""Steps that need no shuffle."""

import itertools
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pyspark._runtime import gateway
from pyspark._runtime.phrases import phrase
from pyspark._tasks.inputs import Inputs
from pyspark._tasks.records import Records
from pyspark._tasks.tap import RecordId, Tap, read_since_last
from pyspark.errors import PySparkRuntimeError


def each_record(inputs: Inputs, operator: str, function: Callable[..., Any] | None = None) -> Records:
    return inputs.parent().through(operator, function, inputs.tap)


def each_record_by_partition(
    inputs: Inputs, operator: str, make: Callable[..., Callable[..., Any]], *args: Any
) -> Records:
    """For a function that has state in each partition."""
    return each_record(inputs, operator, make(inputs.partition, *args))


def numberer(partition: int, starts: list[int] | range, step: int) -> Callable[[Any], tuple[Any, int]]:
    numbers = itertools.count(starts[partition], step)
    return lambda record: (record, next(numbers))


def whole_partition(inputs: Inputs, function: Callable[..., Iterable[Any]], with_index: bool) -> Records:
    parent = inputs.parent()
    output = function(inputs.partition, iter(parent)) if with_index else function(iter(parent))
    if output is None:
        raise TypeError(phrase("returnedNone", inputs.tap.operation))
    return Records(output, inputs.tap, read_since_last(parent.tap))


def glom(records: Iterator[Any]) -> list[list[Any]]:
    return [list(records)]


def concatenate(inputs: Inputs) -> Records:
    current: list[Tap] = []

    def records() -> Iterator[Any]:
        for parent in inputs.parents():
            current[:] = [parent.tap]
            inputs.tap.expect(parent.tap.expected)
            yield from parent

    return Records(records(), inputs.tap, lambda _: current[0].latest())


def _batches(records: Iterable[Any], size: int | None) -> Iterator[list[Any]]:
    """As PySpark pickles them: of one size, or else doubling from 1."""
    source = iter(records)
    for length in itertools.repeat(size) if size else (2**power for power in itertools.count()):
        if not (batch := list(itertools.islice(source, length))):
            return
        yield batch


def cartesian(inputs: Inputs, left_batch: int | None, right_batch: int | None) -> Records:
    """PySpark pairs up batches rather than records, and that decides the order."""
    left, right = inputs.parents()
    lefts, rights = left.to_list(), right.to_list()

    def pairs(firsts: Iterable[Any], seconds: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
        blocks = itertools.product(_batches(firsts, left_batch), _batches(seconds, right_batch))
        return itertools.chain.from_iterable(itertools.starmap(itertools.product, blocks))

    positions = pairs(range(len(lefts)), range(len(rights)))

    def parents(_record: object) -> list[RecordId]:
        first, second = next(positions)
        return [left.id_at(first), right.id_at(second)]

    inputs.tap.expect(len(lefts) * len(rights))
    return Records(pairs(lefts, rights), inputs.tap, parents)


def zip_parents(inputs: Inputs) -> Records:
    left, right = inputs.parents()
    missing = object()

    def pairs() -> Iterator[tuple[Any, Any]]:
        for pair in itertools.zip_longest(left, right, fillvalue=missing):
            if pair[0] is missing or pair[1] is missing:
                raise ValueError(phrase("unevenZip"))
            yield pair

    return Records(pairs(), inputs.tap, lambda _: left.tap.latest() + right.tap.latest())


def pipe(command: str, env: dict[str, str], check_code: bool, records: Iterator[Any]) -> list[str]:
    text = "".join(str(record).rstrip("\n") + "\n" for record in records)
    result = gateway.call("task.runCommand", shlex.split(command), text, env)
    sys.stderr.write(result["stderr"])
    if check_code and result["exitCode"]:
        raise PySparkRuntimeError(f"Pipe function `{command}` exited with error code {result['exitCode']}.")
    return result["stdout"].removesuffix("\n").split("\n") if result["stdout"] else []
