import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from typing import Any

from pyspark._tasks.fuse import fuse
from pyspark._tasks.tap import Parentage, RecordId, Tap

# Python allows only so many nested blocks.
_STEPS_FUSED = 12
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

    def id_at(self, index: int) -> RecordId:
        return self.tap.rdd, self.tap.partition, index

    def through(self, operator: str, function: Callable[..., Any] | None, tap: Tap) -> Records:
        if self.tap.is_large and operator != "filter":
            tap.expect(float("inf"))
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
        loop = fuse(tuple(self._operators), self._is_sized)(iter(self._source), self._functions, self._taps)
        open_loops.append(loop)
        return loop

    def whole(self) -> Iterable[Any]:
        """For a reader that will read them all. Records that are in memory already then need no loop."""
        if self._operators or not self._is_sized:
            return iter(self)
        tap = self.tap
        for record in islice(self._source, tap.limit + 1):
            tap.sample(record)
        tap.count, tap.complete = len(self._source), True
        return self._source

    def to_list(self) -> list[Any]:
        records = self.whole()
        # A loop in Python resumes a generator much faster than one in C does.
        return list(records) if self.tap.complete else [record for record in records]

    def count(self) -> int:
        records = self.whole()
        if not self.tap.complete:
            for _ in records:
                pass
        return self.tap.count
