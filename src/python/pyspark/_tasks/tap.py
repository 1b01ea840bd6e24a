"""Counts and samples one partition while it is produced."""

from collections.abc import Callable, Iterable
from typing import Any

from pyspark._runtime import failures
from pyspark._runtime.preview import preview
from pyspark._runtime.sources import Site
from pyspark._runtime.wire import Handle

# An RDD, a partition and a position.
RecordId = tuple[int, int, int]
# A record or, with a fourth number, the value at that position among those packed in it.
RecordPart = RecordId | tuple[int, int, int, int]
# Gives a record's parents. It is asked in order, as each record is produced.
Parentage = Callable[[Any], Iterable[RecordPart]]

# As in src/engine/executor/partition-tap.ts.
SAMPLE_LIMIT = 200
LARGE_SAMPLE = 32


def sample_size(records: float) -> int:
    """It is smaller where the records could not be sampled whole anyway."""
    return SAMPLE_LIMIT if records <= SAMPLE_LIMIT else LARGE_SAMPLE


class Tap:
    def __init__(self, handle: Handle, rdd: int, partition: int, limit: int) -> None:
        self.handle = handle
        self.rdd = rdd
        self.partition = partition
        self.limit = limit
        self.count = 0
        self.complete = False
        self.expected: float = 0
        # Set once a record has gone by unsampled.
        self.is_full = False
        self.texts: list[str] = []
        self.links: list[list[RecordPart]] = []
        self.parentage: Parentage | None = None
        # The call that made the RDD.
        self.operation = ""
        self.site: Site | None = None

    def expect(self, size: float) -> None:
        self.expected = size
        self.limit = min(self.limit, sample_size(size))

    def sample(self, record: object) -> None:
        """To be called for the first `limit` records, and for the one after them."""
        if len(self.texts) == self.limit:
            self.is_full = True
            return
        self.texts.append(preview(record))
        if self.parentage:
            self.links.append(list(self.parentage(record)))

    def latest(self, _record: object = None) -> list[RecordId]:
        """The record that was produced last, if it is in the sample."""
        return [] if self.is_full else [(self.rdd, self.partition, len(self.texts) - 1)]

    def blame(self, error: BaseException, *record: object) -> None:
        """Notes that this RDD's work failed, and on which input if that is known."""
        culprit = {"culprit": {"rdd": self.rdd, "record": preview(record[0])}} if record else {}
        failures.annotate(error, site=self.site, **culprit)


def read_since_last(parent: Tap) -> Parentage:
    """For a function that sees a whole partition: the records that it has read since its last output."""
    start = 0

    def parents(_record: object) -> list[RecordId]:
        nonlocal start
        first, start = start, len(parent.texts)
        return (
            parent.latest()
            if first == start > 0
            else [(parent.rdd, parent.partition, at) for at in range(first, start)]
        )

    return parents
