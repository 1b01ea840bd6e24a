"""What a query reports: its progress, and the events that listeners hear."""

import json
import uuid
from abc import ABC, abstractmethod
from typing import Any


class _Report(dict[str, Any]):
    """Its entries can be read as attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"{type(self).__name__}.{name} is not among what Shuffleboard reports.")
        return uuid.UUID(self[name]) if name in ("id", "runId") else self[name]

    @property
    def json(self) -> str:
        return json.dumps(self, separators=(",", ":"))

    @property
    def prettyJson(self) -> str:
        return json.dumps(self, indent=4)

    def __str__(self) -> str:
        return self.prettyJson


class StateOperatorProgress(_Report):
    """The size of one operator's state, and how a batch changed it."""


class SourceProgress(_Report):
    """What a batch read from one source."""


class SinkProgress(_Report):
    """What a batch wrote."""


class StreamingQueryProgress(_Report):
    """One batch of a query."""

    @classmethod
    def fromJson(cls, j: dict[str, Any]) -> "StreamingQueryProgress":
        return cls(
            j,
            stateOperators=list(map(StateOperatorProgress, j["stateOperators"])),
            sources=list(map(SourceProgress, j["sources"])),
            sink=SinkProgress(j["sink"]),
        )


class QueryStartedEvent(_Report):
    """Has `id`, `runId`, `name` and `timestamp`."""


class QueryProgressEvent(_Report):
    """Has `progress`."""

    @property
    def progress(self) -> StreamingQueryProgress:
        return StreamingQueryProgress.fromJson(self["progress"])


class QueryIdleEvent(_Report):
    """Has `id`, `runId` and `timestamp`."""


class QueryTerminatedEvent(_Report):
    """Has `id`, `runId` and `exception`."""


_EVENTS = {
    "onQueryStarted": QueryStartedEvent,
    "onQueryProgress": QueryProgressEvent,
    "onQueryIdle": QueryIdleEvent,
    "onQueryTerminated": QueryTerminatedEvent,
}


class StreamingQueryListener(ABC):
    """Hears of a session's queries, once given to `spark.streams.addListener`."""

    @abstractmethod
    def onQueryStarted(self, event: QueryStartedEvent) -> None: ...

    @abstractmethod
    def onQueryProgress(self, event: QueryProgressEvent) -> None: ...

    def onQueryIdle(self, event: QueryIdleEvent) -> None:
        """Called every ten seconds while a query has nothing to do."""
        return

    @abstractmethod
    def onQueryTerminated(self, event: QueryTerminatedEvent) -> None: ...

    def _hear(self, method: str, event: str) -> None:
        getattr(self, method)(_EVENTS[method](json.loads(event)))
