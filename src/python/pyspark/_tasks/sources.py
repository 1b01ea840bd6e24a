"""Steps of RDDs that have no parent."""

import pickle
from collections.abc import Iterator
from typing import Any

from pyspark._runtime import gateway
from pyspark._runtime.phrases import phrase
from pyspark._tasks.inputs import Inputs
from pyspark._tasks.records import Records


def read_slice(inputs: Inputs) -> Records:
    return Records(pickle.loads(inputs.split), inputs.tap)


def read_range(inputs: Inputs, numbers: range) -> Records:
    start, end = inputs.split
    return Records(numbers[start:end], inputs.tap)


def read_lines(inputs: Inputs, use_unicode: bool) -> Records:
    lines: list[Any] = []
    for text in gateway.call("task.readLines", inputs.split):
        lines += text.split("\n") if use_unicode else text.encode().split(b"\n")
    return Records(lines, inputs.tap)


def _contents(inputs: Inputs, as_text: bool = False) -> Iterator[tuple[str, Any]]:
    for file in inputs.split:
        yield f"file:{file['path']}", gateway.call("task.readText" if as_text else "task.readBytes", file["path"])


def read_whole_files(inputs: Inputs, as_text: bool) -> Records:
    return Records(_contents(inputs, as_text), inputs.tap)


def read_fixed_records(inputs: Inputs, length: int) -> Records:
    [(path, content)] = _contents(inputs)
    if len(content) % length:
        raise ValueError(f"{path} has {len(content)} bytes, which is not a whole number of records of {length}.")
    return Records([content[start : start + length] for start in range(0, len(content), length)], inputs.tap)


def read_pickles(inputs: Inputs) -> Records:
    [(path, content)] = _contents(inputs)
    if content.startswith(b"SEQ"):
        raise ValueError(phrase("sequenceFile", path))
    return Records(pickle.loads(content), inputs.tap)
