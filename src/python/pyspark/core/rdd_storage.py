"""Caching, checkpoints and saving."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pyspark._runtime import gateway, sources
from pyspark._tasks import actions
from pyspark._tasks.records import Records
from pyspark._typing import T
from pyspark.core.files import locate
from pyspark.storagelevel import StorageLevel

if TYPE_CHECKING:
    from pyspark.core.rdd import RDD


def cache(self: RDD[T]) -> RDD[T]:
    """Keeps its partitions in memory once an action has computed them."""
    return self.persist()


def persist(self: RDD[T], storageLevel: StorageLevel = StorageLevel.MEMORY_ONLY) -> RDD[T]:
    """Keeps its partitions at a storage level once an action has computed them."""
    self.ctx._check_running()
    gateway.call("rdd.persist", self._frozen_node(), vars(storageLevel))
    gateway.name("rdd", self._id, sources.assigned_name())
    self.is_cached = True
    return self


def unpersist(self: RDD[T], blocking: bool = False) -> RDD[T]:
    """Drops its cached partitions."""
    self.ctx._check_running()
    gateway.call("rdd.unpersist", self._node)
    self.is_cached = False
    return self


def getStorageLevel(self: RDD[T]) -> StorageLevel:
    """Where it is persisted."""
    flags = gateway.call("rdd.storageLevel", self._node)
    return StorageLevel(**flags) if flags else StorageLevel.NONE


def checkpoint(self: RDD[T]) -> None:
    """Saves it in the checkpoint folder after its first job, and cuts its lineage."""
    gateway.call("rdd.checkpoint", self._frozen_node())
    self.is_checkpointed = True


def localCheckpoint(self: RDD[T]) -> None:
    """Cuts its lineage, trusting the executors' caches to keep it."""
    gateway.call("rdd.localCheckpoint", self._frozen_node())


def isCheckpointed(self: RDD[T]) -> bool:
    """Whether its checkpoint has been written."""
    return gateway.call("rdd.checkpointStatus", self._node)["isDone"]


def isLocallyCheckpointed(self: RDD[T]) -> bool:
    """Whether it is marked for a local checkpoint."""
    return gateway.call("rdd.checkpointStatus", self._node)["isLocal"]


def getCheckpointFile(self: RDD[T]) -> str | None:
    """The folder of its checkpoint, once that is written."""
    folder = gateway.call("rdd.checkpointStatus", self._node)["folder"]
    return folder and f"file:{folder}"


def saveAsTextFile(self: RDD[T], path: str, compressionCodecClass: str | None = None) -> None:
    """Writes a new folder with a file for each partition and a line for each record."""
    self.ctx._check_running()
    gateway.call(
        "rdd.save",
        self._node,
        "saveAsTextFile",
        self._ship_sink(actions.to_lines),
        locate(path),
        compressionCodecClass,
    )


def saveAsPickleFile(self: RDD[T], path: str, batchSize: int = 10) -> None:
    """Writes a new folder that `sc.pickleFile` reads."""
    self.ctx._check_running()
    sink = self._ship_sink(actions.pickled, Records.to_list)
    gateway.call("rdd.save", self._node, "saveAsPickleFile", sink, locate(path), None)
