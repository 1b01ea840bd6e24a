from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, repr=False)
class StorageLevel:
    """Where a persisted RDD's partitions are kept. Python's records are always stored pickled."""

    useDisk: bool
    useMemory: bool
    useOffHeap: bool
    deserialized: bool
    replication: int = 1

    NONE: ClassVar[StorageLevel]
    DISK_ONLY: ClassVar[StorageLevel]
    DISK_ONLY_2: ClassVar[StorageLevel]
    DISK_ONLY_3: ClassVar[StorageLevel]
    MEMORY_ONLY: ClassVar[StorageLevel]
    MEMORY_ONLY_2: ClassVar[StorageLevel]
    MEMORY_AND_DISK: ClassVar[StorageLevel]
    MEMORY_AND_DISK_2: ClassVar[StorageLevel]
    MEMORY_AND_DISK_DESER: ClassVar[StorageLevel]
    OFF_HEAP: ClassVar[StorageLevel]
    # The names in courses written for Spark 1 and 2.
    MEMORY_ONLY_SER: ClassVar[StorageLevel]
    MEMORY_ONLY_SER_2: ClassVar[StorageLevel]
    MEMORY_AND_DISK_SER: ClassVar[StorageLevel]
    MEMORY_AND_DISK_SER_2: ClassVar[StorageLevel]

    def __repr__(self) -> str:
        return f"StorageLevel({', '.join(map(str, vars(self).values()))})"

    def __str__(self) -> str:
        places = {"Disk ": self.useDisk, "Memory ": self.useMemory, "OffHeap ": self.useOffHeap}
        form = "Deserialized" if self.deserialized else "Serialized"
        return f"{''.join(place for place, used in places.items() if used)}{form} {self.replication}x Replicated"


def _named(name: str) -> StorageLevel:
    off_heap = name == "OFF_HEAP"
    replication = int(name[-1]) if name[-1].isdigit() else 1
    return StorageLevel(
        "DISK" in name or off_heap, "MEMORY" in name or off_heap, off_heap, "DESER" in name, replication
    )


for _name in filter(str.isupper, StorageLevel.__annotations__):
    setattr(StorageLevel, _name, _named(_name))
