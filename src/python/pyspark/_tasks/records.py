from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import Any

from pyspark._tasks.fuse import fuse
from pyspark._tasks.tap import Parentage, RecordId, Tap, sample_size

# Python allows only so many nested blocks.
_STEPS_FUSED = 12
# Compiling a loop takes as long as some 30,000 calls, and the stage's other tasks use it too.
_WORTH_COMPILING = 10_000
_SIZED = (list, range, type({}.items()), type({}.keys()))

# The running task's loops. One that is left unfinished must be closed to give its counts.
open_loops: list[Generator[Any]] = []


class Records:
    """A partition's records, not yet computed: a source and the steps that follow it. They can be read once."""

    def __init__(self, source: Iterable[Any], tap: Tap, parentage: Parentage | None = None) -> None:
        self._source: Any = source
        self._operators: list[str] = []
        self._functions: list[Callable[..., Any] | None] = []
        self._taps = [tap]
        tap.parentage = parentage
        # `len` stops at 2**31 in WebAssembly.
        self._is_sized = type(source) in _SIZED and not (isinstance(source, range) and source[sys.maxsize - 1 :])
        if self._is_sized:
            tap.expect(len(self._source))

    @property
    def tap(self) -> Tap:
        return self._taps[-1]

    @property
    def sample_size(self) -> int:
        return sample_size(self.tap.expected)

    def id_at(self, index: int) -> RecordId:
        return self.tap.rdd, self.tap.partition, index

    def traced(self) -> Iterator[tuple[int, RecordId]]:
        """The position and id of each record that was sampled."""
        return ((index, self.id_at(index)) for index in range(len(self.tap.texts)))

    def through(self, operator: str, function: Callable[..., Any] | None, tap: Tap) -> Records:
        if operator != "filter":
            tap.expect(self.tap.expected)
        if len(self._operators) == _STEPS_FUSED:
            # The new loop's source is already traced, so its tap is one that is never reported.
            longer = Records(iter(self), Tap(tap.handle, tap.rdd, tap.partition, 0))
        else:
            longer = self
        tap.parentage = self.tap.latest
        longer._operators.append(operator)
        longer._functions.append(function)
        longer._taps.append(tap)
        return longer

    def __iter__(self) -> Iterator[Any]:
        return self._loop("yield")

    def _loop(self, outlet: str, kept: object = None) -> Iterator[Any]:
        """Whatever the outlet, the first records are yielded, and all are if they are few."""
        is_large = self._taps[0].expected >= _WORTH_COMPILING
        start = fuse(tuple(self._operators), self._functions, self._is_sized, outlet if is_large else None)
        loop = start(iter(self._source), self._functions, self._taps, kept)
        open_loops.append(loop)
        return loop

    def whole(self, outlet: str = "yield", kept: object = None) -> Iterable[Any]:
        """
        For a reader that will read them all, and may name one of `fuse.OUTLETS` that does what it does to `kept`.
        Records that are in memory already need no loop.
        """
        if self._operators or not self._is_sized:
            return self._loop(outlet, kept)
        tap = self.tap
        for record in islice(self._source, tap.limit + 1):
            tap.sample(record)
        tap.count, tap.complete = len(self._source), True
        return self._source

    def to_list(self) -> list[Any]:
        kept: list[Any] = []
        if (records := self.whole("keep", kept)) is self._source:
            return list(records)
        for record in records:
            kept.append(record)
        return kept

    def count(self) -> int:
        if (records := self.whole("drop")) is not self._source:
            deque(records, maxlen=0)
        return self.tap.count
