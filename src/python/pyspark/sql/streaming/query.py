"""Running queries, and the session's list of them."""

import json
from typing import Any

from pyspark._runtime.wire import Callback, Handle
from pyspark.core.unsupported import refuse_methods
from pyspark.errors import PySparkValueError, StreamingQueryException
from pyspark.sql import _engine
from pyspark.sql.streaming._waiting import serve_during_events
from pyspark.sql.streaming.listener import StreamingQueryListener, StreamingQueryProgress


def _milliseconds(timeout: object) -> float | None:
    if timeout is None:
        return None
    if not isinstance(timeout, (int, float)) or timeout <= 0:
        raise PySparkValueError(f"[VALUE_NOT_POSITIVE] A timeout must be a number of seconds above 0, not {timeout!r}.")
    return timeout * 1000


class StreamingQuery:
    """A query that runs in the background, a batch at a time, until it is stopped or fails."""

    def __init__(self, query: Handle) -> None:
        self._query = query
        self.id: str = self._read("id")
        self.runId: str = self._read("runId")
        self.name: str | None = self._read("name")

    def _read(self, name: Any) -> Any:
        return json.loads(_engine.call("queryProperty", self._query, name))

    @property
    def isActive(self) -> bool:
        return self._read("isActive")

    @property
    def status(self) -> dict[str, Any]:
        return self._read("status")

    @property
    def recentProgress(self) -> list[StreamingQueryProgress]:
        """Of the last 100 batches."""
        return list(map(StreamingQueryProgress.fromJson, self._read("recentProgress")))

    @property
    def lastProgress(self) -> StreamingQueryProgress | None:
        progress = self._read("lastProgress")
        return progress and StreamingQueryProgress.fromJson(progress)

    def exception(self) -> StreamingQueryException | None:
        """What made it fail, if it has."""
        message = _engine.call("queryFailure", self._query)
        return StreamingQueryException(message) if message else None

    def awaitTermination(self, timeout: float | None = None) -> bool | None:
        """With a timeout in seconds, whether it ended in time. It raises if the query has failed."""
        has_ended = _engine.call("awaitQuery", self._query, _milliseconds(timeout))
        return None if timeout is None else has_ended

    def processAllAvailable(self) -> None:
        """Waits until all that the sources have is processed."""
        _engine.call("processAllAvailable", self._query)

    def stop(self) -> None:
        _engine.call("stopQuery", self._query)


class StreamingQueryManager:
    """The streaming queries of a session: `spark.streams`."""

    def __init__(self, session_id: int) -> None:
        self._session_id = session_id
        self._listeners: dict[int, Handle] = {}

    @property
    def active(self) -> list[StreamingQuery]:
        return list(map(StreamingQuery, _engine.call("activeQueries", self._session_id)))

    def get(self, id: str) -> StreamingQuery | None:
        return next((query for query in self.active if query.id == str(id)), None)

    def awaitAnyTermination(self, timeout: float | None = None) -> bool | None:
        """Waits until a query has ended since `resetTerminated`. It raises if that query failed."""
        has_ended = _engine.call("awaitAnyQuery", self._session_id, _milliseconds(timeout))
        return None if timeout is None else has_ended

    def resetTerminated(self) -> None:
        _engine.call("resetTerminated", self._session_id)

    def addListener(self, listener: StreamingQueryListener) -> None:
        serve_during_events()
        self.removeListener(listener)
        self._listeners[id(listener)] = _engine.call("addListener", self._session_id, Callback(listener._hear))

    def removeListener(self, listener: StreamingQueryListener) -> None:
        if added := self._listeners.pop(id(listener), None):
            _engine.call("removeListener", self._session_id, added)


refuse_methods(StreamingQuery, "explain")
