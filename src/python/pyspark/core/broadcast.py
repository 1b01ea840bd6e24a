from __future__ import annotations

import functools
from typing import Any, Generic

from pyspark._runtime import environment, gateway, sources
from pyspark._runtime.pickling import ship, unship
from pyspark._runtime.preview import preview
from pyspark._typing import T


class Broadcast(Generic[T]):
    """A read-only value that is sent once to each executor."""

    _broadcast_id = -1

    def __init__(self, id: int, pickled: bytes | None = None) -> None:
        self._broadcast_id = id
        self._pickled = pickled

    @classmethod
    def _create(cls, value: T) -> Broadcast[T]:
        shipped = ship(value)
        id = gateway.call("context.broadcast", shipped, preview(value))
        gateway.name("broadcast", id, sources.assigned_name())
        return cls(id, shipped.pickled)

    @functools.cached_property
    def value(self) -> T:
        """The value, as it was when it was broadcast."""
        return unship(self._pickled) if self._pickled else _fetch(environment.current.application, self._broadcast_id)

    def unpersist(self, blocking: bool = False) -> None:
        """Removes it from the executors. It is sent again when next used."""
        gateway.call("context.removeBroadcast", self._broadcast_id, False)

    def destroy(self, blocking: bool = False) -> None:
        """Removes it for good."""
        gateway.call("context.removeBroadcast", self._broadcast_id, True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Broadcast, (self._broadcast_id,)


@functools.lru_cache(16)
def _fetch(_application: str, id: int) -> Any:
    """The tasks of an executor share one copy."""
    return unship(gateway.call("task.broadcast", id))
