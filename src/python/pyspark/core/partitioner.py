from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from pyspark._runtime.hashing import portable_hash
from pyspark._runtime.phrases import phrase
from pyspark._runtime.preview import preview

# As in src/engine/limits.ts.
_MOST_PARTITIONS = 100_000


def checked_count(partitions: int) -> int:
    """The engine checks too, but only after so many slices or bounds have been made."""
    if not 0 < partitions <= _MOST_PARTITIONS:
        raise ValueError(phrase("badPartitions", _MOST_PARTITIONS, partitions))
    return partitions


@dataclass(eq=False)
class RangeFunction:
    """Places a key among the bounds that a sort chose."""

    bounds: list[Any]
    key_function: Callable[[Any], Any] | None
    ascending: bool

    def __call__(self, key: Any) -> int:
        return self.place_all([key])[0]

    def place_all(self, keys: list[Any]) -> list[int]:
        places = map(bisect_left, repeat(self.bounds), map(self.key_function, keys) if self.key_function else keys)
        return list(places if self.ascending else map(len(self.bounds).__sub__, places))


@dataclass
class Partitioner:
    """Says which partition holds a key: `partitionFunc(key) % numPartitions`."""

    numPartitions: int
    partitionFunc: Callable[[Any], int]

    def __call__(self, k: Any) -> int:
        return self.partitionFunc(k) % self.numPartitions

    def _describe(self) -> tuple[int, dict[str, Any]]:
        """What identifies its function, and its `PartitionerInfo` for the picture."""
        function, count = self.partitionFunc, self.numPartitions
        if function is portable_hash:
            info = {"kind": "hash", "label": f"hash % {count}"}
        elif isinstance(function, RangeFunction):
            bounds = list(map(preview, function.bounds))
            info = {"kind": "range", "label": "range", "bounds": bounds, "descending": not function.ascending}
        else:
            info = {"kind": "custom", "label": f"{getattr(function, '__name__', 'custom').strip('<>')} % {count}"}
        return id(function), {**info, "partitions": count}
